// Compares our whole-file features, scores and speed with the EMBER2024 authors' extractor.
import { quantile } from 'd3-array';
import { withFileSource } from '../../src/cli/disk.ts';
import { shippedModels } from '../../src/cli/model-files.ts';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import {
  extractWholeFileFeatures,
  type WholeFileFeatures,
} from '../../src/features/whole-file/extract.ts';
import { START } from '../../src/features/whole-file/layout.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';
import { loadWholeFileModel } from '../../src/models/whole-file/model.ts';
import { corpusFile } from '../../training/corpus/rows.ts';
import { printRace } from './measure.ts';
import { Tally } from './tally.ts';
import { computeReferences, readReference, referenceSample } from './whole-file-reference.ts';

const SCORE_TOLERANCE = 0.02;
/** The authors compute some features in 32 bits. */
const FEATURE_TOLERANCE = 1e-5;

export async function wholeFileFeaturesOf(source: ByteSource): Promise<WholeFileFeatures | null> {
  const layout = await parseLayout(source);
  return layout && extractWholeFileFeatures(source, await parsePe(source, layout));
}

function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function differingGroups(ours: Float32Array, theirs: number[]): Set<string> {
  const differing = [...ours.keys()].filter(
    (i) => !(Math.abs(ours[i] - theirs[i]) <= FEATURE_TOLERANCE * Math.abs(theirs[i])),
  );
  return new Set(
    differing.map((i) => Object.entries(START).findLast(([, start]) => start <= i)![0]),
  );
}

export async function wholeFileAgreement(): Promise<void> {
  const rows = referenceSample();
  await computeReferences(rows);
  const model = await loadWholeFileModel(shippedModels);
  const tally = new Tally();
  const gaps: number[] = [];
  let [ourTime, theirTime] = [0, 0];
  for (const row of rows) {
    const reference = readReference(row);
    if ('error' in reference) {
      tally.add(`the authors' extractor failed: ${reference.error}`);
      continue;
    }
    const start = cpuMilliseconds();
    const features = (await withFileSource(corpusFile(row.sha256), wholeFileFeaturesOf))!;
    ourTime += cpuMilliseconds() - start;
    theirTime += reference.milliseconds;

    const gap = Math.abs(model.judge(features).score - reference.score);
    gaps.push(gap);
    tally.add(`score ${gap <= SCORE_TOLERANCE ? 'within' : 'beyond'} ${SCORE_TOLERANCE}`);
    const groups = [...differingGroups(features.vector, reference.vector)];
    tally.add(groups.length === 0 ? 'every feature agrees' : `differs in ${groups.join(', ')}`);
  }
  tally.print();
  const [typical, worst] = [0.99, 1].map((share) => quantile(gaps, share)!.toExponential(1));
  console.log(`Of ${gaps.length} scores, 99% differ by at most ${typical}, and all by ${worst}.`);
  printRace('Extraction, CPU time', ourTime, "the authors' Python", theirTime);
}
