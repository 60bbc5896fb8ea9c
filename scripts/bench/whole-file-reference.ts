// The EMBER2024 authors' own vectors and scores for a sample of the corpus, cached as they are slow.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { corpusFile, readCorpusRows, type CorpusRow } from '../../training/corpus/rows.ts';
import { PYTHON, SCRATCH } from './measure.ts';
import { sampleByPublisher } from './sample-rows.ts';

const CACHE = `${SCRATCH}/whole-file`;
const SMALL_BYTES = 5e6;
const LARGE_BYTES = 30e6;
const PER_PUBLISHER = 6;
const LARGE_FILES = 5;

export type Reference =
  { milliseconds: number; vector: number[]; score: number } | { error: string };

/** A few files of every publisher, and a few large ones. */
export function referenceSample(): CorpusRow[] {
  const rows = readCorpusRows().filter(({ sha256 }) => existsSync(corpusFile(sha256)));
  const small = rows.filter(({ size }) => size < SMALL_BYTES);
  const large = rows.filter(({ size }) => size >= SMALL_BYTES && size < LARGE_BYTES);
  return [
    ...sampleByPublisher(small, PER_PUBLISHER),
    ...sampleByPublisher(large, 1).slice(0, LARGE_FILES),
  ];
}

const cached = ({ sha256 }: CorpusRow): string => `${CACHE}/${sha256}.json`;

/** Runs the authors' extractor on the rows that the cache lacks. */
export async function computeReferences(rows: CorpusRow[]): Promise<void> {
  const missing = rows.filter((row) => !existsSync(cached(row)));
  if (missing.length === 0) return;
  const { EMBER_FEATURES, BYTELENS_WEIGHTS } = process.env;
  if (!EMBER_FEATURES || !BYTELENS_WEIGHTS) {
    throw new Error('Set EMBER_FEATURES and BYTELENS_WEIGHTS, as docs/whole-file.md describes.');
  }
  mkdirSync(CACHE, { recursive: true });
  const model = `${BYTELENS_WEIGHTS}/EMBER2024_PE.model`;
  const python = spawn(PYTHON, ['-B', 'scripts/reference/whole_file.py', EMBER_FEATURES, model], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  python.stdin.end(missing.map(({ sha256 }) => `${corpusFile(sha256)}\n`).join(''));
  let done = 0;
  for await (const line of createInterface({ input: python.stdout })) {
    writeFileSync(cached(missing[done++]), line);
  }
}

export function readReference(row: CorpusRow): Reference {
  return JSON.parse(readFileSync(cached(row), 'utf8')) as Reference;
}
