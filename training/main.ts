// `npm run train`: trains the shipped models.
import { Option, program } from 'commander';
import { wholeNumber } from '../src/cli/arguments.ts';
import { MODELS_FOLDER } from '../src/cli/paths.ts';
import { InputError } from '../src/common/errors.ts';
import { MAX_SEED } from '../src/common/lab-limits.ts';
import type { TrainOptions } from './options.ts';

const options = program
  .name('npm run train --')
  .description('Rebuild the shipped models. docs/models.md says where to get the data.')
  .requiredOption('--data <folder>', 'the folder that holds headers/ and images/')
  .addOption(
    new Option('--only <model>', 'train one model').choices(['detector', 'verdict', 'family']),
  )
  .option('--seed <number>', 'the random seed', wholeNumber(MAX_SEED), 1)
  .option('--out <folder>', 'where to write the models', MODELS_FOLDER)
  .parse()
  .opts<TrainOptions & { only?: string }>();

const isWanted = (model: string): boolean => (options.only ?? model) === model;

try {
  if (isWanted('detector')) await (await import('./detector/main.ts')).trainDetector(options);
  if (isWanted('verdict')) await (await import('./verdict/main.ts')).calibrateVerdict(options);
  if (isWanted('family')) await (await import('./family/main.ts')).trainFamily(options);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  program.error(error.message);
}
