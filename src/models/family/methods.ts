// The pairs of features and classifier that a family model can combine.
import { standardized, type Classifier } from '../../ml/classifiers/classifier.ts';
import { elm } from '../../ml/classifiers/elm.ts';
import { BY_COSINE, exemplars } from '../../ml/classifiers/exemplars.ts';
import { knn } from '../../ml/classifiers/knn.ts';
import { ridgeHead } from '../../ml/classifiers/ridge-head.ts';
import { setRidge } from '../../ml/classifiers/set-ridge.ts';
import { softmaxHead } from '../../ml/classifiers/softmax-head.ts';
import { svm } from '../../ml/classifiers/svm.ts';
import { softmax } from '../../ml/classifiers/vectors.ts';
import { NETWORKS, type NetworkId } from '../../ml/networks/network.ts';
import type { Observation } from './observation.ts';
import { HASHING_PAPER_VIEWS, TEXTURE_PAPER_VIEW, VIEWS, type View } from './views.ts';

const STAGES = [0, 1, 2];
const MIDDLE_STAGE = 1;
const LAST_STAGE = 2;
/** Nested cross-validation fits hundreds of heads, so they stop early. */
const HEAD_STEPS = 25;
const TEXTURE_FEATURES = 3;
const PICTURE_TITLES = {
  byteImage: 'byte image',
  headImage: 'head image',
  histogramHash: 'histogram hash',
};
/** Spreads scores that run from about 0 to 1 (margins, from -1 to 1) into probabilities. */
const SHARPNESS = { regression: 6, margin: 3 };

/** One classifier over one kind of feature. */
export interface Method {
  title: string;
  classifier: Classifier;
  /** The stages that training may choose from. A method without a network has only 0. */
  stages: number[];
  rowOf(observation: Observation, stage: number): Float32Array;
  /** From the classifier's scores to shares that sum to 1. */
  probabilitiesOf(scores: number[]): number[];
  /** The length of its rows at each stage. Traits have no fixed length. */
  widths: number[];
  /** Set if its rows come from a network. */
  view?: View;
  /** Set for a trained head, whose weights can be laid over the picture. */
  headOver?: View;
}

function sharpened(sharpness: number): Method['probabilitiesOf'] {
  return (scores) => softmax(scores.map((score) => score * sharpness));
}

type Input = Pick<Method, 'stages' | 'rowOf' | 'widths' | 'view'>;

function pooledFeatures(view: View, stages: number[]): Input {
  const rowOf: Method['rowOf'] = ({ pooled }, stage) => pooled[VIEWS.indexOf(view)][stage];
  return { view, stages, rowOf, widths: NETWORKS[view.network].channels };
}

function titleOf({ network, picture }: View): string {
  return `${NETWORKS[network].title} on the ${PICTURE_TITLES[picture]}`;
}

export function textureRow({ texture }: Pick<Observation, 'texture'>): Float32Array {
  return Float32Array.of(texture.coarseness, texture.contrast, texture.directionality);
}

function texturePaperMethods(features: string, input: Input, elmUnits: number): Method[] {
  const methods: [string, Classifier, Method['probabilitiesOf']][] = [
    ['KNN', knn(5), (shares) => shares],
    ['SVM', svm(10), sharpened(SHARPNESS.margin)],
    ['ELM', elm(elmUnits, 1), sharpened(SHARPNESS.regression)],
  ];
  return methods.map(([name, classifier, probabilitiesOf]) => ({
    title: `${name} on ${features}`,
    classifier: standardized(classifier),
    probabilitiesOf,
    ...input,
  }));
}

const TRAITS_METHOD: Method = {
  title: 'Kernel ridge on build traits',
  classifier: setRidge(3, 0.2),
  stages: [0],
  widths: [],
  rowOf: ({ traits }) => traits,
  probabilitiesOf: sharpened(SHARPNESS.regression),
};

/** The shipped model's. */
export const METHODS: Method[] = [
  TRAITS_METHOD,
  ...texturePaperMethods(
    'Tamura texture',
    { stages: [0], widths: [TEXTURE_FEATURES], rowOf: textureRow },
    64,
  ),
  ...texturePaperMethods(
    NETWORKS.googlenet.title,
    pooledFeatures(TEXTURE_PAPER_VIEW, [LAST_STAGE]),
    256,
  ),
  ...HASHING_PAPER_VIEWS.map((view) => ({
    title: titleOf(view),
    classifier: standardized(softmaxHead(0.1, HEAD_STEPS)),
    ...pooledFeatures(view, STAGES),
    probabilitiesOf: softmax,
    headOver: view,
  })),
];

const EXEMPLARS_A_CLASS = 128;

function exemplarMethod(name: string, view: View, classifier: Classifier): Method {
  return {
    title: `${name} to kept examples, by ${titleOf(view)}`,
    classifier: standardized(classifier),
    ...pooledFeatures(view, [MIDDLE_STAGE]),
    probabilitiesOf: sharpened(SHARPNESS.regression),
  };
}

/** For models from the Lab. They need no PE header, and their cost grows in step with the data. */
const LAB_METHODS = HASHING_PAPER_VIEWS.map((view): Record<'nearness' | 'head', Method> => ({
  nearness: exemplarMethod('Nearness', view, exemplars(EXEMPLARS_A_CLASS)),
  head: {
    title: `Ridge head of ${titleOf(view)}`,
    classifier: standardized(ridgeHead(0.3)),
    ...pooledFeatures(view, [MIDDLE_STAGE, LAST_STAGE]),
    probabilitiesOf: sharpened(SHARPNESS.regression),
    headOver: view,
  },
}));

/** A head on each view. The nearness on the first view comes first, and so is the familiarity. */
export function labMethods(views: View[]): Method[] {
  const pairs = views.map((view) => LAB_METHODS[HASHING_PAPER_VIEWS.indexOf(view)]);
  return [pairs[0].nearness, ...pairs.map(({ head }) => head)];
}

/** All that a saved model may name by its title. Models from version 0.1 have the likeness. */
export const ALL_METHODS = [
  ...METHODS,
  ...LAB_METHODS.flatMap(({ nearness, head }) => [nearness, head]),
  ...HASHING_PAPER_VIEWS.map((view) =>
    exemplarMethod('Likeness', view, exemplars(EXEMPLARS_A_CLASS, BY_COSINE)),
  ),
];

export function viewsOf(methods: Method[]): View[] {
  return VIEWS.filter((view) => methods.some((method) => method.view === view));
}

export function networksOf(views: View[]): NetworkId[] {
  return [...new Set(views.map(({ network }) => network))];
}
