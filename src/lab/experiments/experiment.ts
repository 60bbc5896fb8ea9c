import type { NetworkId } from '../../ml/networks/network.ts';
import type { Selection, SelectionOptions } from '../datasets/selection.ts';
import type { LabResult, TrainedModel } from '../result.ts';
import type { Bench } from './embedding.ts';

export interface ImageOptions extends SelectionOptions {
  /** The texture paper's experiment, the hashing paper's, or a family model of the user's own. */
  experiment: 'texture' | 'hashing' | 'family';
  preset: 'quick' | 'paper';
  seed: number;
  /** For `hashing`, in place of the preset's: salting levels in percent. 0 is always run. */
  levels?: number[];
  /** For `hashing` and `family`, in place of the preset's. */
  networks?: NetworkId[];
}

export interface ImageOutcome {
  result: LabResult;
  /** From `family` alone. */
  model?: TrainedModel;
}

/** A run that has been checked and split, and has not yet opened a file. */
export interface Plan {
  networks: NetworkId[];
  seconds: number;
  run(bench: Bench): Promise<ImageOutcome>;
}

export interface Experiment {
  /** Resized pictures cannot serve it. */
  needsBytes: boolean;
  plan(selection: Selection, options: ImageOptions): Plan;
}
