import { HEADER_FIELDS } from '../../core/pe/header-vector.ts';
import { encode, fitZScores } from '../../models/detector/encoding.ts';
import type { Networks } from '../../models/detector/saved.ts';
import { MODEL1_FILTERS, paperPlan, paperShape } from '../../models/training/paper.ts';
import { trainCnn, type Example, type Random } from '../../models/training/train-cnn.ts';
import type { Sample } from './samples.ts';

export const BASELINE_EPOCHS = 3;

/** The header paper's MODEL1 on the pooled tables, every row counting alike. */
export async function trainBaseline(samples: Sample[], random: Random): Promise<Networks> {
  const tables = samples.filter(({ pool }) => pool !== 'corpus');
  const encoding = fitZScores(tables.map(({ header }) => header));
  const examples = tables.map(({ header, malware }) => ({
    input: encode(encoding, header),
    target: Number(malware),
  }));
  const shape = paperShape(HEADER_FIELDS.length, MODEL1_FILTERS);
  const plan = paperPlan(examples.length, BASELINE_EPOCHS);
  const draw = (): Example => examples[Math.floor(random() * examples.length)];
  return { encoding, shape, members: [await trainCnn(shape, plan, draw, random)] };
}
