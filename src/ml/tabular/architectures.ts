// The header paper's methods, and the shapes of its networks.
import type { CnnShape } from '../training/cnn.ts';
import { MODEL1_FILTERS, paperShape } from '../training/paper.ts';

/** The paper gives no size for its LSTM. */
const LSTM_UNITS = 32;

/** How each of the header paper's networks differs from `paperShape`. */
const NETWORKS = {
  model1: { filters: MODEL1_FILTERS },
  model2: { filters: [16, 16, 16] },
  model3: { filters: [32, 32, 32] },
  model4: { filters: [64, 64, 64] },
  dnn2: { dense: [1024, 32] },
  dnn4: { dense: [1024, 256, 64, 16] },
  dnn7: { dense: [1024, 512, 256, 128, 64, 32, 16] },
  'cnn-lstm': { filters: MODEL1_FILTERS, lstm: LSTM_UNITS },
} satisfies Record<string, Partial<CnnShape>>;

export type Network = keyof typeof NETWORKS;
export type Method = Network | 'tree' | 'svm';

export const METHOD_IDS = [...Object.keys(NETWORKS), 'tree', 'svm'] as Method[];

export function isNetwork(method: Method): method is Network {
  return method in NETWORKS;
}

export function networkShape(network: Network, length: number, channels: number): CnnShape {
  return { ...paperShape(length, []), channels, ...NETWORKS[network] };
}
