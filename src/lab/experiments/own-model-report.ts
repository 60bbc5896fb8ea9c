// The finding, tables and plots of a user's own family model.
import { sum } from 'd3-array';
import { countOf, formatCount, formatPercent } from '../../common/format.ts';
import { PAPERS } from '../../common/papers.ts';
import { NETWORKS } from '../../ml/networks/network.ts';
import type { Recipe } from '../../models/family/combine.ts';
import { isNameable, isOrdinary } from '../../models/family/classes.ts';
import type { Random } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import { isNamed, isRight, shareOf, type Share } from '../family/figures.ts';
import type { TrainingOutcome, TrainedFamilies } from '../family/train.ts';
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
import { comparisonRow } from '../plots/plot.ts';
import { HASHING_PAPER } from '../published.ts';
import type { Finding, LabTable } from '../result.ts';
import { listOf, percentText, sentences } from '../wording.ts';
import { embeddingMap } from './embedding-map.ts';
import type { ImageResult } from './experiment.ts';

const NEVER_NAMES =
  'This model would never give a name, so it is not useful in Analyze. Add more similar samples to each family.';

interface Figure extends Share {
  name: string;
}

/** The first is the accuracy. One that has nothing to count is left out. */
function figuresOf(outcomes: TrainingOutcome[], random: Random): Figure[] {
  const ordinary = outcomes.filter(({ sample }) => isOrdinary(sample.label));
  const families = outcomes.filter(({ sample }) => isNameable(sample.label));
  const figures: [string, TrainingOutcome[], (outcome: TrainingOutcome) => boolean][] = [
    ['Accuracy before abstaining', outcomes, isRight],
    ['Family samples that get a name', families, isNamed],
    ['Names that are correct', outcomes.filter(isNamed), isRight],
    ['Ordinary programs that get a name', ordinary, isNamed],
  ];
  return figures
    .filter(([, among]) => among.length > 0)
    .map(([name, among, isHit]) => ({ name, ...shareOf(among, isHit, random) }));
}

function figuresTable(figures: Figure[]): LabTable {
  return {
    title: 'Held-out figures',
    columns: ['Figure', 'Count', 'Of', 'Share (%)', '95% from', '95% to'],
    rows: figures.map(({ name, hits, count, value, low, high }) => [
      name,
      hits,
      count,
      ...[value, low, high].map(percent),
    ]),
  };
}

export function whyNeverNames({ least }: Recipe): string | null {
  return Object.values(least.confidence).every((threshold) => threshold > 1) ? NEVER_NAMES : null;
}

function findingOf({ recipe, outerFolds }: TrainedFamilies, figures: Figure[]): Finding {
  const { network } = recipe.methods[0].view!;
  const [published] = HASHING_PAPER[network]!.hash;
  const named = outerFolds.filter(isNamed);
  const naming = whyNeverNames(recipe)
    ? 'The model is never sure enough to give a name'
    : `The model named ${formatCount(named.length)} of ${countOf(outerFolds.length, 'held-out sample')}, ${formatCount(named.filter(isRight).length)} of them correctly`;
  return {
    sentence: `${naming}. When forced to choose, the model got ${percentText(figures[0].value)} right. The paper reports ${published}% on its own families.`,
    chart: {
      type: 'comparison',
      title: 'Held-out figures beside the paper',
      paperLabel: `The paper: ${NETWORKS[network].title} on the hash`,
      rows: figures.map((figure, i) =>
        comparisonRow(figure.name, figure, i === 0 ? [published] : []),
      ),
    },
    paper: PAPERS.hashing,
  };
}

function notesOf({ recipe, outerFolds }: TrainedFamilies, counts: Confusion): string[] {
  const { classes, methods } = recipe;
  const unnamed = classes.filter((label) => !isNameable(label));
  const untested = classes.filter((_, label) => sum(counts[label]) === 0);
  return sentences(
    `The model combines: ${methods.map(({ title }) => title).join('; ')}.`,
    `The final model is trained on all the samples. The figures come from cross-validation on ${formatCount(outerFolds.length)} samples. Each was tested with a model and thresholds that were made without its fold.`,
    `The model gives a name only if the file is close to a sample of that family, and scores above a threshold. At that threshold, ${formatPercent(PRECISION_AIM)} of held-out names were correct.`,
    unnamed.length > 0 &&
      `These classes are never given as a name, because they are ordinary software or a mix of families: ${listOf(unnamed)}.`,
    untested.length > 0 &&
      `These classes were learnt, but have too few distinct samples to be tested: ${listOf(untested)}.`,
    !classes.some(isOrdinary) &&
      'The data has no ordinary software. Add a folder named "benign" to measure how often ordinary programs would get a name.',
  );
}

export function ownModelReport(
  trained: TrainedFamilies,
  features: Float32Array[],
  selection: Selection,
  random: Random,
): ImageResult {
  const {
    outerFolds,
    recipe: { classes },
  } = trained;
  const counts = confusionOf(
    outerFolds.map(({ sample }) => classes.indexOf(sample.label)),
    outerFolds.map(({ answer }) => classes.indexOf(answer.best)),
    classes.length,
  );
  const figures = figuresOf(outerFolds, random);
  return {
    title: 'Your own family model',
    finding: findingOf(trained, figures),
    notes: notesOf(trained, counts),
    tables: [figuresTable(figures), perClassTable('Families, before abstaining', classes, counts)],
    plots: [
      confusionPlot('Confusion, before abstaining', classes, counts),
      embeddingMap('Map of the features', features, selection),
    ],
    scores: [{ method: 'family', accuracy: accuracyOf(counts), macroF1: macroF1Of(counts) }],
  };
}
