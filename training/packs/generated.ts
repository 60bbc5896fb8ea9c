// A generated rule matches when enough of its byte sequences occur. Those of ordinary programs must not count.
import ordinary from './ordinary-sequences.json' with { type: 'json' };

export const SEQUENCE = /\$sequence_(\d+) ?= ?(\{[^}]*\})/g;
const NEEDED = /(\d+) of them/;

/** Null if too few sequences are left for it to match. */
export function withoutOrdinarySequences(
  name: string,
  text: string,
  listed: Record<string, number[]> = ordinary,
): string | null {
  if (!Object.hasOwn(listed, name)) return text;
  const rest = text.replace(SEQUENCE, (whole, index) =>
    listed[name].includes(Number(index)) ? '' : whole,
  );
  return [...rest.matchAll(SEQUENCE)].length >= Number(NEEDED.exec(rest)?.[1] ?? 1) ? rest : null;
}
