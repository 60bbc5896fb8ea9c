// The corpus's scores from models that never saw their publisher, kept for the verdict's calibration.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeWhole } from '../../src/cli/write-whole.ts';
import { InputError } from '../../src/common/errors.ts';
import { CACHE } from '../corpus/paths.ts';
import type { ScoredSample } from './calibration.ts';
import { headerKey } from './samples.ts';

const KEPT = join(CACHE, 'header-scores.json');

export function saveHeldOutScores(samples: ScoredSample[]): Promise<void> {
  const corpus = samples.filter(({ pool }) => pool === 'corpus');
  return writeWhole(KEPT, JSON.stringify(corpus.map((row) => [headerKey(row.header), row.score])));
}

/** By `headerKey`. */
export async function readHeldOutScores(): Promise<Map<string, number>> {
  const text = await readFile(KEPT, 'utf8').catch(() => {
    throw new InputError('Train the detector first: the verdict needs its held-out scores.');
  });
  return new Map(JSON.parse(text));
}
