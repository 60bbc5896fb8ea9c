// The header paper's own model, as a baseline for the detector's card.
import { mean, standardDeviation } from 'simple-statistics';
import { HEADER_FIELDS } from '../../src/formats/pe/header-vector.ts';
import { scoreOf } from '../../src/models/detector/scoring.ts';
import { type Random } from '../../src/ml/random.ts';
import { loadEnsemble } from '../../src/ml/training/cnn.ts';
import { MODEL1_FILTERS, paperPlan, paperShape } from '../../src/ml/training/paper.ts';
import { trainCnn, type Example } from '../../src/ml/training/train-cnn.ts';
import type { ScoredSample } from './calibration.ts';
import type { Sample } from './samples.ts';

export const BASELINE_EPOCHS = 2;

function fitZScores(samples: Sample[]): (sample: Sample) => Float32Array {
  const columns = HEADER_FIELDS.map((name) => samples.map(({ header }) => header[name]));
  const means = columns.map((column) => mean(column));
  const deviations = columns.map((column) => standardDeviation(column) || 1);
  return ({ header }) =>
    Float32Array.from(HEADER_FIELDS, (name, i) => (header[name] - means[i]) / deviations[i]);
}

/** Scores `test` with the header paper's MODEL1, trained on the pooled tables with every row alike. */
export async function baselineScores(
  tables: Sample[],
  test: Sample[],
  random: Random,
): Promise<ScoredSample[]> {
  const zScores = fitZScores(tables);
  const shape = paperShape(HEADER_FIELDS.length, MODEL1_FILTERS);
  const draw = (): Example => {
    const sample = tables[Math.floor(random() * tables.length)];
    return { input: zScores(sample), target: Number(sample.malware) };
  };
  const weights = await trainCnn(shape, paperPlan(tables.length, BASELINE_EPOCHS), draw, random);
  const network = loadEnsemble(shape, [weights], zScores);
  const logits = await network.logits(test).finally(network.dispose);
  return test.map((sample, i) => ({ ...sample, score: scoreOf(logits[i]) }));
}
