// Compares our whole-file features, scores and speed with the EMBER2024 authors' extractor.
import { max } from 'd3-array';
import { shippedModels } from '../../src/cli/model-files.ts';
import { START } from '../../src/features/whole-file/layout.ts';
import { loadWholeFileModel } from '../../src/models/whole-file/model.ts';
import { featuresDiffer, wholeFileFeaturesOf } from '../../src/testing/whole-file-features.ts';
import { cpuMilliseconds, printRace } from './measure.ts';
import { Tally } from './tally.ts';
import { AuthorsExtractor } from './whole-file-reference.ts';
import { backdoorFiles, corpusFiles } from './whole-file-samples.ts';

const SCORE_TOLERANCE = 0.02;

function differingGroups(ours: Float32Array, theirs: number[]): string[] {
  const groups = [...ours.keys()]
    .filter((i) => featuresDiffer(ours[i], theirs[i]))
    .map((i) => Object.entries(START).findLast(([, start]) => start <= i)![0]);
  return [...new Set(groups)];
}

async function compare(
  title: string,
  files: AsyncIterable<Uint8Array>,
  authors: AuthorsExtractor,
): Promise<void> {
  const model = await loadWholeFileModel(shippedModels);
  const tally = new Tally();
  const gaps: number[] = [];
  let [ourTime, theirTime, size] = [0, 0, 0];
  for await (const bytes of files) {
    const reference = await authors.reference(bytes);
    if ('error' in reference) {
      tally.add(`the authors' extractor failed: ${reference.error}`);
      continue;
    }
    const start = cpuMilliseconds();
    const features = await wholeFileFeaturesOf(bytes);
    ourTime += cpuMilliseconds() - start;
    theirTime += reference.milliseconds;
    size += bytes.length;

    const gap = Math.abs(model.judge(features).score - reference.score);
    gaps.push(gap);
    tally.add(`score ${gap <= SCORE_TOLERANCE ? 'within' : 'beyond'} ${SCORE_TOLERANCE}`);
    const groups = differingGroups(features.vector, reference.vector);
    tally.add(groups.length === 0 ? 'every feature agrees' : `differs in ${groups.join(', ')}`);
  }
  if (gaps.length === 0) return;
  console.log(`\n${title}: ${gaps.length} files, ${(size / 1e6).toFixed(0)} MB`);
  tally.print();
  console.log(`The scores differ by at most ${max(gaps)!.toPrecision(2)}.`);
  printRace('Extraction, CPU time', ourTime, "the authors' Python", theirTime);
}

export async function wholeFileAgreement(): Promise<void> {
  const authors = new AuthorsExtractor();
  try {
    await compare('Backdoors', backdoorFiles(), authors);
    await compare('Corpus', corpusFiles(), authors);
  } finally {
    authors.close();
  }
}
