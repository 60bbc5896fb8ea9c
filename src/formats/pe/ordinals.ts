// The names of well-known functions that are imported by number.
import knownOrdinals from './ordinals.json' with { type: 'json' };

const NAMES = new Map<string, Partial<Record<number, string>>>(Object.entries(knownOrdinals));

export function unnamedOrdinal(ordinal: number): string {
  return `ord${ordinal}`;
}

/** The imphash is defined over these names for the three DLLs usually linked by ordinal. */
export function ordinalName(dll: string, ordinal: number): string {
  return NAMES.get(dll.toLowerCase())?.[ordinal] ?? unnamedOrdinal(ordinal);
}
