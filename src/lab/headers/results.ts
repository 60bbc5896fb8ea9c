import { groups, mean, sum } from 'd3-array';
import { countOf, formatCount, formatPercent } from '../../core/format.ts';
import type { XyPlot } from '../../core/plots/plot.ts';
import type { EpochLoss } from '../../models/tabular/fit-network.ts';
import { MAX_SVM_SAMPLES } from '../../models/tabular/svm.ts';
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
import { CLASSES, type DataSet } from './data-set.ts';
import { TEST_SHARE } from './presets.ts';
import type { ColumnTable } from './read-table.ts';
import { METHODS, PRESETS, SPLITS, type HeaderSettings, type Method } from './settings.ts';

const LISTED_NAMES = 12;

/** One method on one split. */
export interface Trial {
  method: Method;
  seed: number;
  confusion: Confusion;
  /** Empty for a tree or an SVM. */
  losses: EpochLoss[];
  /** The share of the test rows that have a copy in training. */
  copied: number;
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

function listed(lead: string, columns: { name: string }[]): string[] {
  if (columns.length === 0) return [];
  const names = columns.slice(0, LISTED_NAMES).map(({ name }) => name);
  const more = columns.length - names.length;
  return [`${lead}: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}.`];
}

function notesOf(
  table: ColumnTable,
  data: DataSet,
  settings: HeaderSettings,
  trials: Trial[],
): string[] {
  const { rows, columns, distinct, unreadable } = data;
  const { seed, repeats, split, preset, methods } = settings;
  const malware = sum(rows, ({ label }) => label);
  const copied = mean(trials, (trial) => trial.copied) ?? 0;
  const used = new Set(columns.map(({ name }) => name));
  const [skipped] = unreadable;
  const notes = [
    `${countOf(rows.length, 'row')}, ${formatCount(distinct)} of them distinct: ${formatCount(malware)} malware ` +
      `(${data.malwareMeans}) and ${formatCount(rows.length - malware)} benign. ${countOf(columns.length, 'column')} in use.`,
    ...listed(
      'Not inputs',
      table.columns.filter(({ name }) => !used.has(name)),
    ),
    ...listed(
      'Kept, though they may give the label away',
      columns.filter(({ leftOut }) => leftOut),
    ),
    ...listed(
      'Read as text',
      columns.filter(({ kind }) => kind === 'text'),
    ),
    ...listed(
      'Shortened by a spreadsheet, as 5.37E+09 is',
      table.columns.filter(({ name, lostDigits }) => lostDigits && used.has(name)),
    ),
    skipped &&
      `${countOf(unreadable.length, 'row')} skipped, the first at line ${skipped.line}. ${skipped.reason}`,
    `${PRESETS[preset]}. ${repeats > 1 ? `Seeds ${seed} to ${seed + repeats - 1}` : `Seed ${seed}`}.`,
    `${SPLITS[split]}. ${formatPercent(TEST_SHARE)} is held out for the test.`,
    copied > 0 &&
      `${formatPercent(copied)} of the test rows have a copy in training, which flatters the figures.`,
    methods.includes('svm') &&
      distinct > MAX_SVM_SAMPLES &&
      `The SVM learns from ${formatCount(MAX_SVM_SAMPLES)} distinct rows at most.`,
    repeats > 1 &&
      'Class tables and confusion matrices pool the repeats. The curves are those of the first.',
    'The figures hold for files like those in this table, and say little about others.',
  ];
  return notes.filter((note) => typeof note === 'string');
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
  const outcomes = groups(trials, ({ method }) => method).map(([method, repeats]) => {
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
    notes: notesOf(table, data, settings, trials),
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
