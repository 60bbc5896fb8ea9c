// Picks a sample of the corpus in which no publisher dominates.
import { group } from 'd3-array';
import type { CorpusRow } from '../../training/corpus/rows.ts';

/** Up to `most` files of each publisher, spread evenly over its files. */
export function sampleByPublisher(rows: CorpusRow[], most: number): CorpusRow[] {
  return [...group(rows, (row) => row.publisher).values()].flatMap((files) => {
    const count = Math.min(most, files.length);
    return Array.from({ length: count }, (_, i) => files[Math.floor((i * files.length) / count)]);
  });
}
