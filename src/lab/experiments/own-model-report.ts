import { sum } from 'd3-array';
import { formatCount, formatPercent } from '../../common/format.ts';
import { isNameable, isOrdinary } from '../../models/family/classes.ts';
import type { Random } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import { isNamed, isRight, shareOf } from '../family/figures.ts';
import type { Outcome, TrainedFamilies } from '../family/train.ts';
import { PRECISION_AIM } from '../family/tune.ts';
import {
  accuracyOf,
  confusionOf,
  confusionPlot,
  macroF1Of,
  perClassTable,
  type Confusion,
} from '../metrics/confusion.ts';
import { percent } from '../metrics/rounding.ts';
import type { LabResult, LabTable } from '../result.ts';
import { listOf, sentences } from '../wording.ts';
import { embeddingMap } from './embedding-map.ts';

function sharesTable(outcomes: Outcome[], random: Random): LabTable {
  const ordinary = outcomes.filter(({ sample }) => isOrdinary(sample.label));
  const families = outcomes.filter(({ sample }) => isNameable(sample.label));
  const figures: [string, Outcome[], (outcome: Outcome) => boolean][] = [
    ['Accuracy before abstaining', outcomes, isRight],
    ["Families' samples that get a name", families, isNamed],
    ['Names that are right', outcomes.filter(isNamed), isRight],
    ['Ordinary programs that get a name', ordinary, isNamed],
  ];
  return {
    title: 'Held-out figures',
    columns: ['Figure', 'Count', 'Of', 'Share (%)', '95% from', '95% to'],
    rows: figures
      .filter(([, among]) => among.length > 0)
      .map(([name, among, isHit]) => {
        const { hits, count, value, low, high } = shareOf(among, isHit, random);
        return [name, hits, count, ...[value, low, high].map(percent)];
      }),
  };
}

function notesOf({ recipe, outerFolds }: TrainedFamilies, counts: Confusion): string[] {
  const { classes, methods, least } = recipe;
  const unnamed = classes.filter((label) => !isNameable(label));
  const untested = classes.filter((_, label) => sum(counts[label]) === 0);
  return sentences(
    `The model combines: ${methods.map(({ title }) => title).join('; ')}.`,
    `It is trained on all the samples. The figures are of ${formatCount(outerFolds.length)} of them, each answered by a model and thresholds made without its fold.`,
    Object.values(least.confidence).every((threshold) => threshold > 1)
      ? `It will never give a name: at no threshold were ${formatPercent(PRECISION_AIM)} of its names right.`
      : `It gives a name only above a score at which ${formatPercent(PRECISION_AIM)} of held-out names were right, and only to a file that is like the samples of that family.`,
    unnamed.length > 0 &&
      `Never given as a name, being ordinary software or a catch-all: ${listOf(unnamed)}.`,
    untested.length > 0 &&
      `Learnt, but with too few distinct samples to be tested: ${listOf(untested)}.`,
    !classes.some(isOrdinary) &&
      'It has seen no ordinary software, so how often it would give that a name is not known. Add a folder "benign" to teach and measure this.',
  );
}

export function ownModelReport(
  trained: TrainedFamilies,
  features: Float32Array[],
  selection: Selection,
  random: Random,
): LabResult {
  const {
    outerFolds,
    recipe: { classes },
  } = trained;
  const counts = confusionOf(
    outerFolds.map(({ sample }) => classes.indexOf(sample.label)),
    outerFolds.map(({ answer }) => classes.indexOf(answer.best)),
    classes.length,
  );
  return {
    title: 'Your own family model',
    notes: notesOf(trained, counts),
    tables: [
      sharesTable(outerFolds, random),
      perClassTable('Families, before abstaining', classes, counts),
    ],
    plots: [
      confusionPlot('Confusion, before abstaining', classes, counts),
      embeddingMap('Map of the features', features, selection),
    ],
    scores: [{ method: 'family', accuracy: accuracyOf(counts), macroF1: macroF1Of(counts) }],
  };
}
