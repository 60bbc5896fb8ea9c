// Takes values out of a parsed settings file, which may hold anything where a value is expected.

export type Settings = Partial<Record<string, unknown>>;

export const isRecord = (value: unknown): value is Settings =>
  typeof value === 'object' && value !== null;

export const recordIn = (value: unknown): Settings => (isRecord(value) ? value : {});

export const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** A list's items, or one value as a list. */
export const itemsIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);

export const textsIn = (value: unknown): string[] =>
  itemsIn(value).filter((item) => typeof item === 'string');
