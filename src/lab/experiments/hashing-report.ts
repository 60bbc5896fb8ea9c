// The tables and plots of the hashing experiment.
import { greatest, mean, sort, transpose } from 'd3-array';
import { countOf } from '../../common/format.ts';
import type { XyPlot } from '../plots/plot.ts';
import { networksOf } from '../../models/family/methods.ts';
import type { View } from '../../models/family/views.ts';
import { NETWORKS } from '../../ml/networks/network.ts';
import type { Selection } from '../datasets/selection.ts';
import {
  accuracyOf,
  confusionPlot,
  macroF1Of,
  perClassTable,
  poolConfusions,
  type Confusion,
} from '../metrics/confusion.ts';
import { differenceCells, meanCells, meanPoint } from '../metrics/repeats.ts';
import { percent } from '../metrics/rounding.ts';
import type { LabTable } from '../result.ts';
import { HEAD_TRAINING } from './adam-head.ts';
import { embeddingMap } from './embedding-map.ts';
import type { ImageResult } from './experiment.ts';
import { hashingFinding, type LevelScores } from './hashing-finding.ts';
import type { repeatSplit } from './splits.ts';

/** What a head learnt from: the level that it is tested at, clean files, or clean and salted ones. */
export type Regime = 'each' | 'clean' | 'mixed';

/** One repeat's test. Those of one view, regime and level are in the order of the repeats. */
export interface Trial {
  view: View;
  regime: Regime;
  /** Of the test samples, in percent. */
  level: number;
  counts: Confusion;
}

export interface HashingRun {
  trials: Trial[];
  /** Each network's hash, and then its plain picture. */
  views: View[];
  splits: ReturnType<typeof repeatSplit>[];
  /** For each view: the unsalted embeddings, and the first repeat's training on them. */
  clean: Float32Array[][];
  curves: XyPlot[];
}

export function methodName({ network, picture }: View): string {
  return `${NETWORKS[network].title} + ${picture === 'histogramHash' ? 'hash' : 'plain picture'}`;
}

function levelsOf(trials: Trial[]): number[] {
  return sort(new Set(trials.map(({ level }) => level)));
}

function repeatsOf(trials: Trial[], view: View, level: number): Confusion[] {
  return trials
    .filter((trial) => trial.view === view && trial.level === level)
    .map(({ counts }) => counts);
}

function saltingTable(title: string, trials: Trial[], views: View[]): LabTable {
  const rows = views.flatMap((hashed, i) => {
    if (hashed.picture !== 'histogramHash') return [];
    return levelsOf(trials).map((level) => {
      const both = [hashed, views[i + 1]].map((view) => repeatsOf(trials, view, level));
      const [hash, plain] = both.map((repeats) => repeats.map(accuracyOf));
      return [
        NETWORKS[hashed.network].title,
        level,
        ...meanCells(hash),
        ...meanCells(plain),
        ...differenceCells(hash, plain),
        ...both.map((repeats) => percent(mean(repeats, macroF1Of))),
      ];
    });
  });
  const columns = [
    ...['Network', 'Salt (%)', 'Hash (%)', 'Hash ±', 'Plain (%)', 'Plain ±'],
    ...['Gain (points)', 'Gain ±', 'p', 'Hash macro-F1 (%)', 'Plain macro-F1 (%)'],
  ];
  return { title, columns, rows };
}

function saltingPlot(title: string, trials: Trial[], views: View[]): XyPlot {
  const series = views.map((view) => ({
    name: methodName(view),
    points: levelsOf(trials).map((level) =>
      meanPoint(level, repeatsOf(trials, view, level).map(accuracyOf)),
    ),
  }));
  return { type: 'lines', title, xLabel: 'Salt (%)', yLabel: 'Accuracy (%)', series };
}

function scoresByLevel(trials: Trial[], views: View[]): LevelScores[] {
  return levelsOf(trials).map((level) => {
    const meansOver = (picture: View['picture']): number[] => {
      const byNetwork = views
        .filter((view) => view.picture === picture)
        .map((view) => repeatsOf(trials, view, level).map(accuracyOf));
      return transpose(byNetwork).map((ofRepeat) => mean(ofRepeat)!);
    };
    return { level, hash: meansOver('histogramHash'), plain: meansOver('headImage') };
  });
}

function notesOf({ splits }: HashingRun): string[] {
  const { batchSize, patience, maxEpochs } = HEAD_TRAINING;
  const [train, validation, test] = (['train', 'validation', 'test'] as const).map((part) =>
    Math.round(mean(splits, (split) => split[part].length)!),
  );
  return [
    `${countOf(splits.length, 'repeat')} of ${train} training, ${validation} validation and ${test} test samples${splits.length > 1 ? ' on average, with no sample tested twice' : ''}. The largest group of each class is always used for training.`,
    `The networks are frozen. A dense layer on their last features is trained with Adam: batches of ${batchSize}, patience ${patience}, at most ${maxEpochs} epochs.`,
    'The salt comes from a file of another family on the same side of the split. The plain picture (the first 64 KiB) and the hash (the whole file) contain the same share of salt.',
    splits.length > 1
      ? '± is the 95% t interval over the repeats. Each p is a two-sided paired t-test of hash against plain, not corrected for the number of tests.'
      : 'An interval and a t-test need more than one repeat. The Paper preset runs five repeats.',
  ];
}

export function hashingReport(run: HashingRun, selection: Selection): ImageResult {
  const { trials, views, clean, curves } = run;
  const titles: Record<Regime, string> = {
    each: 'Trained at each level',
    clean: 'Trained clean, tested salted',
    mixed: `Trained on clean files and their copies with ${levelsOf(trials).at(-1)}% salt`,
  };
  const under = (regime: string): Trial[] => trials.filter((trial) => trial.regime === regime);
  const regimes = Object.entries(titles).filter(([regime]) => under(regime).length > 0);
  const unsalted = views.map((view) => repeatsOf(under('clean'), view, 0));
  const scores = views.map((view, i) => ({
    method: methodName(view),
    accuracy: mean(unsalted[i], accuracyOf)!,
    macroF1: mean(unsalted[i], macroF1Of)!,
  }));
  const best = greatest(scores.keys(), (i) => scores[i].accuracy)!;
  const [subject, counts] = [`${scores[best].method}, unsalted`, poolConfusions(unsalted[best])];
  return {
    title: 'Robust hashing against salting',
    finding: hashingFinding(scoresByLevel(under('each'), views), networksOf(views)),
    notes: notesOf(run),
    tables: [
      ...regimes.map(([regime, title]) => saltingTable(title, under(regime), views)),
      perClassTable(`Families: ${subject}`, selection.labels, counts),
    ],
    plots: [
      ...regimes.map(([regime, title]) => saltingPlot(title, under(regime), views)),
      confusionPlot(`Confusion: ${subject}`, selection.labels, counts),
      curves[best],
      embeddingMap(`Map of the features: ${subject}`, clean[best], selection),
    ],
    scores,
  };
}
