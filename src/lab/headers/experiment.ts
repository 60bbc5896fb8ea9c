// The header paper's experiment: trains and tests each method on a table.
import { sum } from 'd3-array';
import { seededRandom } from '../../ml/random.ts';
import type { EpochLoss } from '../../ml/tabular/fit-network.ts';
import { loadTableModel, type TableModel } from '../../ml/tabular/table-model.ts';
import { startWasm } from '../../ml/wasm.ts';
import { accuracyOf, confusionOf, type Confusion } from '../metrics/confusion.ts';
import type { LabResult, OnProgress, TrainedModel } from '../result.ts';
import { CLASSES, dataSetOf, type LabelledHeader } from './data-set.ts';
import { secondsByMethod } from './estimate.ts';
import { fit } from './fit.ts';
import { TEST_SHARE } from './presets.ts';
import type { ColumnTable } from './read-table.ts';
import { curvesOf, resultOf, type Trial } from './results.ts';
import { opinionOf, whyNoOpinion } from './second-opinion.ts';
import { checkSettings, METHODS, type HeaderSettings } from './settings.ts';
import { holdOut } from './split.ts';

export interface HeaderRun {
  result: LabResult;
  /** The first method's model from the first repeat. Null if `whyUnusable` says why not. */
  model: TrainedModel | null;
  whyUnusable: string | null;
}

async function testModel(model: TableModel, rows: LabelledHeader[]): Promise<Confusion> {
  const distinct = [...new Set(rows.map(({ values }) => values))];
  const scorer = loadTableModel(model);
  const logits = await scorer.logits(distinct).finally(scorer.dispose);
  const flagged = new Set(distinct.filter((_, i) => logits[i] > 0));
  return confusionOf(
    rows.map(({ label }) => label),
    rows.map(({ values }) => Number(flagged.has(values))),
    CLASSES.length,
  );
}

/** A method's figures depend on the seed, not on the other methods. */
export async function runHeaderExperiment(
  table: ColumnTable,
  settings: HeaderSettings,
  onProgress: OnProgress,
): Promise<HeaderRun> {
  checkSettings(settings);
  const { methods, preset, split, repeats } = settings;
  const data = dataSetOf(table, settings);
  const noOpinion = whyNoOpinion(data.columns);
  const seconds = secondsByMethod(data, settings);
  const shares = seconds.map((time) => time / (repeats * sum(seconds)));
  await startWasm();
  const trials: Trial[] = [];
  let shareDone = 0;
  let opinion: TrainedModel | null = null;
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [i, method] of methods.entries()) {
      const seed = settings.seed + repeat;
      const random = seededRandom(seed);
      const { rest, held } = holdOut(data.rows, TEST_SHARE, split, random);
      const stage = METHODS[method] + (repeats > 1 ? `, repeat ${repeat + 1} of ${repeats}` : '');
      let losses: EpochLoss[] = [];
      const report = (done: number, soFar: EpochLoss[]): void => {
        losses = soFar;
        const curve = losses.length > 0 ? curvesOf(method, losses) : undefined;
        onProgress({ stage, done: Math.min(1, shareDone + done * shares[i]), curve });
      };
      report(0, []);
      const model = await fit(method, rest, { preset, split, random, report });
      const confusion = await testModel(model, held);
      const trained = new Set(rest.map(({ values }) => values));
      const copied = held.filter(({ values }) => trained.has(values)).length / held.length;
      const distinctTested = new Set(held.map(({ values }) => values)).size;
      trials.push({ method, seed, confusion, losses, copied, distinctTested });
      if (!noOpinion) opinion ??= await opinionOf(model, data.columns, accuracyOf(confusion));
      report(1, losses);
      shareDone += shares[i];
    }
  }
  return {
    result: resultOf(table, data, settings, trials),
    model: opinion,
    whyUnusable: noOpinion,
  };
}
