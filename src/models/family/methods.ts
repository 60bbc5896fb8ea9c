import { standardized, type Classifier } from '../classifiers/classifier.ts';
import { elm } from '../classifiers/elm.ts';
import { knn } from '../classifiers/knn.ts';
import { setRidge } from '../classifiers/set-ridge.ts';
import { softmaxHead } from '../classifiers/softmax-head.ts';
import { svm } from '../classifiers/svm.ts';
import { softmax } from '../classifiers/vectors.ts';
import { NETWORKS } from '../networks/network.ts';
import type { Observation } from './observation.ts';
import { HASHING_PAPER_VIEWS, TEXTURE_PAPER_VIEW, VIEWS, type View } from './views.ts';

const STAGES = [0, 1, 2];
const LAST_STAGE = 2;
/** Nested cross-validation fits hundreds of heads, so they stop early. */
const HEAD_STEPS = 25;
const PICTURE_TITLES = {
  byteImage: 'byte image',
  headImage: 'head image',
  histogramHash: 'histogram hash',
};
/** Spreads scores that run from about 0 to 1 (margins, from -1 to 1) into chances. */
const SHARPNESS = { regression: 6, margin: 3 };

/** One classifier over one kind of feature. */
export interface Method {
  title: string;
  classifier: Classifier;
  /** The stages that training may choose from. A method without a network has only 0. */
  stages: number[];
  rowOf(observation: Observation, stage: number): Float32Array;
  /** From the classifier's scores to shares that sum to 1. */
  chancesOf(scores: number[]): number[];
  /** Set for a trained head, whose weights can be laid over the picture. */
  headOver?: View;
}

function sharpened(sharpness: number): Method['chancesOf'] {
  return (scores) => softmax(scores.map((score) => score * sharpness));
}

function pooledFeatures(view: View): Method['rowOf'] {
  return ({ pooled }, stage) => pooled[VIEWS.indexOf(view)][stage];
}

function textureRow({ texture }: Observation): Float32Array {
  return Float32Array.of(texture.coarseness, texture.contrast, texture.directionality);
}

function texturePaperMethods(
  features: string,
  input: Pick<Method, 'stages' | 'rowOf'>,
  elmUnits: number,
): Method[] {
  const methods: [string, Classifier, Method['chancesOf']][] = [
    ['KNN', knn(5), (shares) => shares],
    ['SVM', svm(10), sharpened(SHARPNESS.margin)],
    ['ELM', elm(elmUnits, 1), sharpened(SHARPNESS.regression)],
  ];
  return methods.map(([name, classifier, chancesOf]) => ({
    title: `${name} on ${features}`,
    classifier: standardized(classifier),
    chancesOf,
    ...input,
  }));
}

export const TRAITS_METHOD: Method = {
  title: 'Kernel ridge on build traits',
  classifier: setRidge(3, 0.2),
  stages: [0],
  rowOf: ({ traits }) => traits,
  chancesOf: sharpened(SHARPNESS.regression),
};

export const METHODS: Method[] = [
  TRAITS_METHOD,
  ...texturePaperMethods('Tamura texture', { stages: [0], rowOf: textureRow }, 64),
  ...texturePaperMethods(
    NETWORKS.googlenet.title,
    { stages: [LAST_STAGE], rowOf: pooledFeatures(TEXTURE_PAPER_VIEW) },
    256,
  ),
  ...HASHING_PAPER_VIEWS.map((view) => ({
    title: `${NETWORKS[view.network].title} on the ${PICTURE_TITLES[view.picture]}`,
    classifier: standardized(softmaxHead(0.1, HEAD_STEPS)),
    stages: STAGES,
    rowOf: pooledFeatures(view),
    chancesOf: softmax,
    headOver: view,
  })),
];
