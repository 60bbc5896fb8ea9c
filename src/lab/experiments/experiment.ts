// What the experiments on pictures have in common.
import type { NetworkId } from '../../ml/networks/network.ts';
import type { Selection, SelectionOptions } from '../datasets/selection.ts';
import type { LabResult, TrainedModel } from '../result.ts';
import type { RunContext } from './embedding.ts';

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

/** An experiment does not know where its data came from; `runImageExperiment` adds that. */
export type ImageResult = Omit<LabResult, 'provenance' | 'split'>;

export interface ImageOutcome<Result = LabResult> {
  result: Result;
  /** From `family` alone. */
  model?: TrainedModel;
  /** Why that model would be of no use in Analyze. */
  whyUnusable?: string | null;
}

/** A run that has been checked and split, and has not yet opened a file. */
export interface Plan {
  networks: NetworkId[];
  seconds: number;
  run(context: RunContext): Promise<ImageOutcome<ImageResult>>;
}

export interface Experiment {
  /** The experiment needs the original bytes, so it cannot use resized pictures. */
  needsBytes: boolean;
  plan(selection: Selection, options: ImageOptions): Plan;
}
