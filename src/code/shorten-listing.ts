// Cuts a long function down to its marked lines, their neighbours, and as much of its start as fits.
import { MAX_LISTED_LINES } from './limits.ts';
import type { Line } from './program.ts';
import type { FunctionListing } from './result.ts';

const CONTEXT_LINES = 8;

export function shortenListing(all: Line[], marked: Set<number>): FunctionListing['lines'] {
  const kept = new Set<number>();
  const keep = (i: number): void => void (all[i] && kept.size < MAX_LISTED_LINES && kept.add(i));
  const marks = all.flatMap(({ address }, i) => (marked.has(address) ? i : []));
  for (let distance = 0; distance <= CONTEXT_LINES; distance++)
    for (const i of marks) [i - distance, i + distance].forEach(keep);
  all.forEach((_, i) => keep(i));
  return [...kept]
    .sort((a, b) => a - b)
    .map((i) => ({
      ...all[i],
      isMarked: marked.has(all[i].address),
      isAfterGap: i > 0 && !kept.has(i - 1),
    }));
}
