// Which publishers the rules may be tuned on.
import { createHash } from 'node:crypto';
import type { CorpusRow } from '../corpus/rows.ts';

/** Half of them, by a hash of the name. Whoever writes a rule must not look at the others' files. */
export function isForTuning({ publisher }: CorpusRow): boolean {
  return createHash('sha256').update(publisher).digest()[0] % 2 === 0;
}
