// Plans and runs any of the experiments on pictures.
import type { NetworkId } from '../../ml/networks/network.ts';
import type { RuntimeOptions } from '../../ml/runtime.ts';
import type { DataSet } from '../datasets/data-set.ts';
import { selectSamples } from '../datasets/selection.ts';
import { checkSeed } from '../settings.ts';
import { PLANTED_NOTE, SYNTHETIC_FOLDER } from '../synthetic/families.ts';
import { provenanceOf } from '../wording.ts';
import type { OnProgress } from '../result.ts';
import type { EmbeddingCache } from './embedding.ts';
import type { Experiment, ImageOptions, ImageOutcome, Plan } from './experiment.ts';
import { hashingExperiment } from './hashing.ts';
import { withNetworks } from './networks.ts';
import { ownModel } from './own-model.ts';
import { Progress } from './progress.ts';
import { textureExperiment } from './texture.ts';

const EXPERIMENTS: Record<ImageOptions['experiment'], Experiment> = {
  texture: textureExperiment,
  hashing: hashingExperiment,
  family: ownModel,
};

export interface LabContext extends RuntimeOptions {
  cache?: EmbeddingCache;
  onProgress?: OnProgress;
}

export interface ImageEstimate {
  /** On one core with WebAssembly, and with nothing cached. */
  seconds: number;
  /** The run reads these networks' files. */
  networks: NetworkId[];
  /** What is used and what is left out. */
  notes: string[];
}

function planOf(dataSet: DataSet, options: ImageOptions): Plan & ImageEstimate {
  checkSeed(options.seed);
  const experiment = EXPERIMENTS[options.experiment];
  const selection = selectSamples(dataSet, options, experiment);
  return { ...experiment.plan(selection, options), notes: selection.notes };
}

/** Opens no file. Throws the InputError that the run would throw for these options. */
export function estimateImageRun(dataSet: DataSet, options: ImageOptions): ImageEstimate {
  const { seconds, networks, notes } = planOf(dataSet, options);
  return { seconds, networks, notes };
}

export async function runImageExperiment(
  dataSet: DataSet,
  options: ImageOptions,
  context: LabContext,
): Promise<ImageOutcome> {
  const plan = planOf(dataSet, options);
  const progress = new Progress(plan.seconds, context.onProgress);
  const outcome = await withNetworks(plan.networks, context, (networks) =>
    plan.run({ networks, cache: context.cache, progress }),
  );
  context.onProgress?.({ stage: 'Done', done: 1 });
  const synthetic = dataSet.samples[0].entry.path.startsWith(`${SYNTHETIC_FOLDER}/`);
  const notes = [...(synthetic ? [PLANTED_NOTE] : []), ...plan.notes, ...outcome.result.notes];
  const result = {
    ...outcome.result,
    notes,
    split: options.split,
    provenance: provenanceOf(options, synthetic),
  };
  return { ...outcome, result };
}
