// The files that the whole-file model is measured on, held in memory one at a time.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { walkFiles, withFileSource } from '../../src/cli/disk.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { sampleByPublisher } from './sample-rows.ts';

const SMALL_BYTES = 5e6;
const LARGE_BYTES = 30e6;
const PER_PUBLISHER = 12;
const LARGE_FILES = 5;

/** A few files of every publisher, and a few large ones. */
export async function* corpusFiles(): AsyncGenerator<Uint8Array> {
  const rows = readCorpusRows().filter(({ sha256 }) => existsSync(corpusFile(sha256)));
  const small = rows.filter(({ size }) => size < SMALL_BYTES);
  const large = rows.filter(({ size }) => size >= SMALL_BYTES && size < LARGE_BYTES);
  for (const { sha256 } of [
    ...sampleByPublisher(small, PER_PUBLISHER),
    ...sampleByPublisher(large, 1).slice(0, LARGE_FILES),
  ]) {
    yield readFile(corpusFile(sha256));
  }
}

/** Decoded from the images in BYTELENS_DATA, and never to be written out. */
export async function* backdoorFiles(): AsyncGenerator<Uint8Array> {
  const data = process.env.BYTELENS_DATA;
  if (!data) return console.log('BYTELENS_DATA is not set, so the backdoors are left out.');
  for await (const path of walkFiles([join(data, 'images', 'backdoors')])) {
    if (basename(dirname(path)) === 'benign') continue;
    const source = await withFileSource(path, openSample);
    yield source.read(0, source.size);
  }
}
