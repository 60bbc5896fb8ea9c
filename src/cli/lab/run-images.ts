// Runs an experiment on a folder of samples from the command line.
import { InputError } from '../../common/errors.ts';
import { countOf } from '../../common/format.ts';
import { printable } from '../../common/printable.ts';
import { readDataSet } from '../../lab/datasets/data-set.ts';
import { checkDataSize } from '../../lab/datasets/listing.ts';
import type { ImageOptions } from '../../lab/experiments/experiment.ts';
import { estimateImageRun, runImageExperiment } from '../../lab/experiments/run.ts';
import { syntheticDataSet } from '../../lab/synthetic/families.ts';
import { entriesAt } from '../entries.ts';
import { shippedModels } from '../model-files.ts';
import { checkDestinations, type Destinations } from './destinations.ts';
import { diskCache } from './disk-cache.ts';
import { deliver, labProgress } from './output.ts';

export interface ImageFlags extends ImageOptions, Destinations {
  synthetic?: boolean;
  cache?: string;
  json?: boolean;
}

export async function runImages(folder: string | undefined, flags: ImageFlags): Promise<void> {
  if ((folder === undefined) !== Boolean(flags.synthetic)) {
    throw new InputError('Give either a folder or zip of samples, or --synthetic.');
  }
  const cache = flags.cache ? await diskCache(flags.cache) : undefined;
  await checkDestinations(flags);
  const onProgress = labProgress();
  const entries = folder === undefined ? syntheticDataSet(flags.seed) : await entriesAt(folder);
  await checkDataSize(entries, flags);
  const dataSet = await readDataSet(entries, onProgress);
  for (const { path, cause } of dataSet.unreadable) console.error(printable(`${path}: ${cause}`));
  const minutes = Math.ceil(estimateImageRun(dataSet, flags).seconds / 60);
  console.error(`Without cached results, this takes about ${countOf(minutes, 'minute')}.`);
  const context = { files: shippedModels, cache, onProgress };
  const outcome = await runImageExperiment(dataSet, flags, context);
  await deliver(outcome, folder, flags);
  if (outcome.whyUnusable) console.error(outcome.whyUnusable);
}
