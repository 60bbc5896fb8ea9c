// The accuracies that the three papers report, in percent, to stand beside the Lab's own.
import type { NetworkId } from '../ml/networks/network.ts';
import type { Method } from '../ml/tabular/architectures.ts';

/**
 * The header paper's table 3, on ClaMP, Kaggle and MalwareDataSet. It has the best 1D-CNN and the
 * best DNN; the other networks appear only in its charts.
 */
export const HEADER_PAPER: Partial<Record<Method, number[]>> = {
  model1: [98.37, 99.01, 97.25],
  dnn4: [98.37, 98.85, 98.85],
  'cnn-lstm': [98.75, 98.8, 97.07],
  tree: [96.45, 98.65, 98.8],
  svm: [95.11, 96.13, 91.67],
};

/** The averages of the texture paper's tables 2 and 3, on Malimg. */
export const TEXTURE_PAPER: Record<string, Record<string, number>> = {
  Tamura: { KNN: 95.34, SVM: 93.23, ELM: 95.42 },
  GoogLeNet: { KNN: 96.84, SVM: 94.24, ELM: 92.07 },
};

/** The hashing paper's tables 2 to 6, on 20 VirusShare families, at each of these shares of salt. */
export const HASHING_PAPER_LEVELS = [0, 10, 20, 30, 40];
export const HASHING_PAPER: Partial<Record<NetworkId, Record<'hash' | 'plain', number[]>>> = {
  mobilenet: { hash: [87.5, 83, 72, 54.5, 48], plain: [65.5, 62.5, 55, 43, 39] },
  resnet: { hash: [88, 85.5, 72, 57, 48.17], plain: [67.5, 65, 56.5, 44.5, 41.5] },
  densenet: { hash: [89.5, 86, 73.5, 58, 50.13], plain: [68, 64.5, 57, 47, 43] },
};
