// The slow evidence on each file, gathered in one pass and kept for later runs.
import { existsSync } from 'node:fs';
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beginSignatureCheck } from '../../src/authenticode/check.ts';
import { chunksOf, type ByteSource } from '../../src/bytes/byte-source.ts';
import type { WholeFileModel } from '../../src/checks/models/answers.ts';
import { beginWholeFileFeatures } from '../../src/features/whole-file/extract.ts';
import { parseLayout, parsePe, type PeLayout } from '../../src/formats/pe/parse.ts';
import { CACHE } from '../corpus/paths.ts';

/** Delete it after a change to the features, the model or the trusted roots. */
const KEPT = join(CACHE, 'whole-file-scores.jsonl');

export interface WholeFileEvidence {
  /** For a file without a trusted signature, the score that no self-made one can lower. */
  wholeFile: number;
  trusted: boolean;
}

async function readWholeFile(
  source: ByteSource,
  model: WholeFileModel,
): Promise<WholeFileEvidence> {
  const layout = (await parseLayout(source)) as PeLayout;
  const signing = await beginSignatureCheck(source, layout);
  const features = await beginWholeFileFeatures(source, await parsePe(source, layout));
  for await (const chunk of chunksOf(source)) {
    signing.update(chunk);
    features.update(chunk);
  }
  const { score, unsignedScore } = model.judge(await features.finish());
  const { trusted } = await signing.finish();
  return { wholeFile: trusted ? score : unsignedScore, trusted };
}

/** Reads a file only if no earlier run has, even one that was stopped. */
export async function wholeFileReader(
  model: WholeFileModel,
): Promise<(id: string, source: ByteSource) => Promise<WholeFileEvidence>> {
  const lines = existsSync(KEPT) ? (await readFile(KEPT, 'utf8')).trim().split('\n') : [];
  const kept = new Map<string, WholeFileEvidence>(lines.map((line) => JSON.parse(line)));
  return async (id, source) => {
    const known = kept.get(id);
    if (known) return known;
    const evidence = await readWholeFile(source, model);
    await appendFile(KEPT, `${JSON.stringify([id, evidence])}\n`);
    return evidence;
  };
}
