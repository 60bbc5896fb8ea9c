// The texture paper's experiment: Tamura's features against GoogLeNet's.
import { greatest, groups, sum } from 'd3-array';
import { formatCount } from '../../common/format.ts';
import { standardized } from '../../ml/classifiers/classifier.ts';
import { elm } from '../../ml/classifiers/elm.ts';
import { knn } from '../../ml/classifiers/knn.ts';
import { svm } from '../../ml/classifiers/svm.ts';
import { TEXTURE_PAPER_VIEW } from '../../models/family/views.ts';
import { NETWORKS } from '../../ml/networks/network.ts';
import { onWasm } from '../../ml/classifiers/products.ts';
import { seededRandom } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import {
  accuracyOf,
  confusionOf,
  confusionPlot,
  macroF1Of,
  perClassTable,
  type Confusion,
} from '../metrics/confusion.ts';
import { percent } from '../metrics/rounding.ts';
import type { LabTable } from '../result.ts';
import { bootstrapByGroup } from '../statistics/intervals.ts';
import { listOf, sentences } from '../wording.ts';
import { embeddingMap } from './embedding-map.ts';
import { embedAll, embeddingSeconds, lastStages, type Probe } from './embedding.ts';
import type { Experiment, ImageResult } from './experiment.ts';
import { predictAll } from './predict.ts';
import { examplesAt, foldSplits, type Split } from './splits.ts';
import { methodOf, textureFinding, type TextureScore } from './texture-finding.ts';
import { thinned } from './thinned.ts';

const FEATURES: { name: string; probe: Probe }[] = [
  { name: 'Tamura', probe: 'texture' },
  { name: 'GoogLeNet', probe: TEXTURE_PAPER_VIEW },
];
/** The paper gives no settings. These are fixed, and tuned on no data set. */
const SETTINGS = { neighbours: 5, cost: 10, units: 500, penalty: 1 };
/** Where classes overlap, as in Tamura's three numbers, the SVM's time grows faster than n squared. */
const MAX_SVM_EXAMPLES = 2000;
export const CLASSIFIERS = {
  KNN: standardized(knn(SETTINGS.neighbours)),
  SVM: standardized(thinned(svm(SETTINGS.cost), MAX_SVM_EXAMPLES)),
  ELM: standardized(elm(SETTINGS.units, SETTINGS.penalty)),
};
const FIT_SECONDS = { each: 0.1, aPair: 3e-8 };

/** One method under one way of splitting, with the answers of all its folds together. */
interface Trial extends TextureScore {
  method: string;
  protocol: string;
  counts: Confusion;
}

function scoreTrial(
  tested: number[],
  predicted: number[],
  { samples, classes, labels }: Selection,
  seed: number,
): Pick<Trial, 'counts' | 'accuracy'> {
  const actual = tested.map((i) => classes[i]);
  const tallies = groups(tested.keys(), (at) => samples[tested[at]].group).map(([, members]) => [
    { size: members.length, hits: sum(members, (at) => Number(actual[at] === predicted[at])) },
  ]);
  return {
    counts: confusionOf(actual, predicted, labels.length),
    accuracy: bootstrapByGroup(
      [tallies],
      (drawn) => sum(drawn, ({ hits }) => hits) / sum(drawn, ({ size }) => size),
      seededRandom(seed),
    ),
  };
}

function accuracyTable(trials: Trial[]): LabTable {
  return {
    title: 'Accuracy of each method',
    columns: ['Method', 'Split', 'Tested', 'Accuracy (%)', '95% from', '95% to', 'Macro-F1 (%)'],
    rows: trials.map(({ method, protocol, counts, accuracy: { value, low, high } }) => [
      method,
      protocol,
      sum(counts.flat()),
      ...[value, low, high, macroF1Of(counts)].map(percent),
    ]),
  };
}

function report(trials: Trial[], deep: Float32Array[], selection: Selection): ImageResult {
  const { labels } = selection;
  const fullest = trials.filter(({ protocol }) => protocol === trials.at(-1)!.protocol);
  const best = greatest(fullest, ({ accuracy }) => accuracy.value)!;
  const subject = `${best.method}, ${best.protocol}`;
  const untested = labels.filter((_, label) => sum(best.counts[label]) === 0);
  const { neighbours, cost, units } = SETTINGS;
  return {
    title: 'Texture against deep features',
    finding: textureFinding(fullest, best.protocol),
    notes: sentences(
      `The network is ${NETWORKS.googlenet.title}. KNN has ${neighbours} neighbours, the SVM a radial kernel and cost ${cost}, and the ELM ${units} hidden units, all on standardized features.`,
      selection.samples.length > MAX_SVM_EXAMPLES &&
        `The SVM learns from at most about ${formatCount(MAX_SVM_EXAMPLES)} training samples, an equal share of each class.`,
      'Accuracy is the share of test samples that were classified correctly. Its interval is a bootstrap over the groups that were tested.',
      untested.length > 0 &&
        `These classes have too few distinct samples to be tested: ${listOf(untested)}.`,
    ),
    tables: [accuracyTable(trials), perClassTable(`Families: ${subject}`, labels, best.counts)],
    plots: [
      confusionPlot(`Confusion: ${subject}`, labels, best.counts),
      embeddingMap('Map of the GoogLeNet features', deep, selection),
    ],
    scores: fullest.map(({ method, counts }) => ({
      method,
      accuracy: accuracyOf(counts),
      macroF1: macroF1Of(counts),
    })),
  };
}

/** Tamura's three numbers and GoogLeNet's 1,024, each with KNN, SVM and ELM. */
export const textureExperiment: Experiment = {
  needsBytes: false,
  plan(selection, { preset, seed }) {
    const { samples } = selection;
    const { holdOut, folds } = foldSplits(selection, seededRandom(seed));
    const protocols: [string, Split[]][] = [['70/30', [holdOut]]];
    if (preset === 'paper') protocols.push(['10-fold', folds]);
    const probes = FEATURES.map(({ probe }) => probe);
    const fitSeconds = FIT_SECONDS.each + FIT_SECONDS.aPair * samples.length ** 2;
    const methodCount = FEATURES.length * Object.keys(CLASSIFIERS).length;
    const fits = methodCount * sum(protocols, ([, splits]) => splits.length);
    return {
      networks: [TEXTURE_PAPER_VIEW.network],
      seconds: embeddingSeconds(samples, probes) + fits * fitSeconds,
      async run(context) {
        const inputs = samples.map((sample) => ({ sample }));
        const embeddings = await embedAll(inputs, probes, 'Measuring the pictures', context);
        const rows = embeddings.map(lastStages);
        const trials = await onWasm(() =>
          protocols.flatMap(([protocol, splits]) =>
            FEATURES.flatMap(({ name }, feature) =>
              Object.entries(CLASSIFIERS).map(([kind, classifier]): Trial => {
                const parts = { features: name, classifier: kind };
                const method = methodOf(parts);
                const predicted = splits.flatMap(({ train, test }) => {
                  context.progress.show(`Fitting ${method}, ${protocol}`);
                  context.progress.spend(fitSeconds);
                  const [learnt, asked] = [train, test].map((part) =>
                    examplesAt(part, rows[feature], selection),
                  );
                  return predictAll(classifier, classifier.fit(learnt, seededRandom(seed)), asked);
                });
                const tested = splits.flatMap(({ test }) => test);
                return {
                  ...parts,
                  method,
                  protocol,
                  ...scoreTrial(tested, predicted, selection, seed),
                };
              }),
            ),
          ),
        );
        return { result: report(trials, rows.at(-1)!, selection) };
      },
    };
  },
};
