// The options of `bytelens lab texture`, `hashing` and `family`.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { MAX_SEED } from '../../common/lab-limits.ts';
import { LEAST_CLASS_SAMPLES, MAX_SAMPLES } from '../../lab/datasets/limits.ts';
import type { ImageOptions } from '../../lab/experiments/experiment.ts';
import { MAX_SALT_PERCENT } from '../../lab/experiments/salting.ts';
import { wholeNumber } from '../arguments.ts';
import type { ImageFlags } from './run-images.ts';

function listOf<T>(parse: (text: string) => T): (text: string) => T[] {
  return (text) => text.split(',').map((item) => parse(item.trim()));
}

function networksOption(ids: string[]): Option {
  const network = (name: string): string => {
    if (ids.includes(name.toLowerCase())) return name.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${ids.join(', ')}.`);
  };
  const help = `use these networks instead of the preset's, separated by commas: ${ids.join(', ')}`;
  return new Option('--networks <names>', help).argParser(listOf(network));
}

function experimentCommand(lab: Command, experiment: ImageOptions['experiment']): Command {
  const preset = new Option('--preset <name>', "paper uses the paper's settings, and takes longer");
  const split = new Option(
    '--split <kind>',
    'grouped keeps near-duplicates together, in either training or testing',
  );
  return lab
    .command(experiment)
    .argument('[folder]', 'a folder or zip of <label>/<sample>')
    .option('--synthetic', 'use generated, harmless families instead of a folder')
    .addOption(preset.choices(['quick', 'paper']).default('quick'))
    .addOption(split.choices(['grouped', 'random']).default('grouped'))
    .option('--seed <number>', 'the same seed gives the same result', wholeNumber(MAX_SEED), 1)
    .option('--only-labels <names>', 'use only these classes, separated by commas', listOf(String))
    .option(
      '--min-samples <number>',
      `leave out classes with fewer samples; the minimum is ${LEAST_CLASS_SAMPLES}`,
      wholeNumber(MAX_SAMPLES),
    )
    .option('--cache <folder>', 'save embeddings in this folder, so that later runs are faster')
    .option('--json', 'print JSON, ending with a line for each method')
    .option('--out <folder>', 'save the tables as CSV and the plots as SVG')
    .action(async (folder: string | undefined, flags: ImageFlags) => {
      await (await import('./run-images.ts')).runImages(folder, { ...flags, experiment });
    });
}

export function registerImages(lab: Command): void {
  const networks = ['mobilenet', 'resnet', 'densenet'];
  experimentCommand(lab, 'texture').description(
    'compare Tamura texture with GoogLeNet features, using KNN, SVM and ELM',
  );
  experimentCommand(lab, 'hashing')
    .description('compare the histogram hash with the plain picture on salted files')
    .addOption(networksOption(networks))
    .option(
      '--levels <percents>',
      `use these salting levels instead of the preset's, separated by commas; at most ${MAX_SALT_PERCENT}`,
      listOf(wholeNumber(MAX_SALT_PERCENT)),
    );
  experimentCommand(lab, 'family')
    .description('train a family model on your own samples')
    .addOption(networksOption(networks))
    .option('--save-model <file>', 'save the model to a file that you can import in the app');
}
