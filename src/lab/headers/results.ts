// The tables and plots of the header experiment.
import { groups, mean } from 'd3-array';
import type { XyPlot } from '../plots/plot.ts';
import type { EpochLoss } from '../../ml/tabular/fit-network.ts';
import {
  accuracyOf,
  confusionPlot,
  macroF1Of,
  perClassTable,
  poolConfusions,
  type Confusion,
} from '../metrics/confusion.ts';
import { MARGIN_COLUMN, meanCells } from '../metrics/repeats.ts';
import { percent } from '../metrics/rounding.ts';
import type { LabResult, LabTable } from '../result.ts';
import { provenanceOf } from '../wording.ts';
import { CLASSES, type DataSet } from './data-set.ts';
import { headerFinding } from './finding.ts';
import { dataNotes, runNotes } from './notes.ts';
import type { ColumnTable } from './read-table.ts';
import { METHODS, type HeaderSettings, type Method } from './settings.ts';
import { isSynthetic } from './synthetic.ts';

/** One method on one split. */
export interface Trial {
  method: Method;
  seed: number;
  confusion: Confusion;
  /** Empty for a tree or an SVM. */
  losses: EpochLoss[];
  /** The share of the test rows that have a copy in training. */
  copied: number;
  /** How many test rows there are if copies count once. */
  distinctTested: number;
}

export function curvesOf(method: Method, losses: EpochLoss[]): XyPlot {
  const series = (['training', 'validation'] as const).map((name) => ({
    name,
    points: losses.flatMap(({ [name]: y }, epoch) =>
      y === undefined ? [] : [{ x: epoch + 1, y }],
    ),
  }));
  return {
    type: 'lines',
    title: `Training curves: ${METHODS[method]}`,
    xLabel: 'Epoch',
    yLabel: 'Cross-entropy',
    series: series.filter(({ points }) => points.length > 0),
  };
}

function repeatsTable(trials: Trial[]): LabTable {
  return {
    title: 'Each repeat',
    columns: ['Method', 'Seed', 'Accuracy (%)', 'Macro-F1 (%)'],
    rows: trials.map(({ method, seed, confusion }) => [
      METHODS[method],
      seed,
      ...[accuracyOf(confusion), macroF1Of(confusion)].map(percent),
    ]),
  };
}

export function resultOf(
  table: ColumnTable,
  data: DataSet,
  settings: HeaderSettings,
  trials: Trial[],
): LabResult {
  const byMethod = groups(trials, ({ method }) => method);
  const outcomes = byMethod.map(([method, repeats]) => {
    const confusions = repeats.map(({ confusion }) => confusion);
    return {
      method,
      name: METHODS[method],
      accuracies: confusions.map(accuracyOf),
      macroF1s: confusions.map(macroF1Of),
      pooled: poolConfusions(confusions),
      losses: repeats[0].losses,
    };
  });
  const overview = {
    title: 'Test scores',
    columns: ['Method', 'Accuracy (%)', MARGIN_COLUMN, 'Macro-F1 (%)', MARGIN_COLUMN],
    rows: outcomes.map(({ name, accuracies, macroF1s }) => [
      name,
      ...meanCells(accuracies),
      ...meanCells(macroF1s),
    ]),
  };
  return {
    title: 'Header detection',
    finding: headerFinding(byMethod.map(([, repeats]) => repeats)),
    split: settings.split,
    provenance: provenanceOf(settings, isSynthetic(table)),
    notes: [
      ...dataNotes(table, data),
      ...runNotes(data, settings, mean(trials, ({ copied }) => copied) ?? 0),
    ],
    tables: [
      overview,
      ...(settings.repeats > 1 ? [repeatsTable(trials)] : []),
      ...outcomes.map(({ name, pooled }) => perClassTable(`By class: ${name}`, CLASSES, pooled)),
    ],
    plots: outcomes.flatMap(({ method, name, pooled, losses }) => [
      confusionPlot(`Confusion matrix: ${name}`, CLASSES, pooled),
      ...(losses.length > 0 ? [curvesOf(method, losses)] : []),
    ]),
    scores: outcomes.map(({ method, accuracies, macroF1s }) => ({
      method,
      accuracy: mean(accuracies) ?? 0,
      macroF1: mean(macroF1s) ?? 0,
    })),
  };
}
