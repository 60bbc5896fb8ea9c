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
  const help = `in place of the preset's, with commas: ${ids.join(', ')}`;
  return new Option('--networks <names>', help).argParser(listOf(network));
}

function experimentCommand(lab: Command, experiment: ImageOptions['experiment']): Command {
  const preset = new Option('--preset <name>', "paper has the paper's settings, and takes longer");
  const split = new Option('--split <kind>', 'grouped keeps near-duplicates on one side');
  return lab
    .command(experiment)
    .argument('[folder]', 'a folder or zip of <label>/<sample>')
    .option('--synthetic', 'use generated, harmless families in place of a folder')
    .addOption(preset.choices(['quick', 'paper']).default('quick'))
    .addOption(split.choices(['grouped', 'random']).default('grouped'))
    .option('--seed <number>', 'the same seed gives the same result', wholeNumber(MAX_SEED), 1)
    .option('--only-labels <names>', 'use these classes alone, with commas', listOf(String))
    .option(
      '--min-samples <number>',
      `leave out smaller classes; never under ${LEAST_CLASS_SAMPLES}`,
      wholeNumber(MAX_SAMPLES),
    )
    .option('--cache <folder>', 'keep embeddings here, so that a later run resumes')
    .option('--json', 'print JSON, ending with a line for each method')
    .option('--out <folder>', 'save the tables as CSV and the plots as SVG')
    .action(async (folder: string | undefined, flags: ImageFlags) => {
      await (await import('./run-images.ts')).runImages(folder, { ...flags, experiment });
    });
}

export function registerImages(lab: Command): void {
  const networks = ['mobilenet', 'resnet', 'densenet'];
  experimentCommand(lab, 'texture').description(
    'Tamura texture against GoogLeNet features, with KNN, SVM and ELM',
  );
  experimentCommand(lab, 'hashing')
    .description('the histogram hash against the plain picture, as files are salted')
    .addOption(networksOption(networks))
    .option(
      '--levels <percents>',
      `salting levels in place of the preset's, with commas; at most ${MAX_SALT_PERCENT}`,
      listOf(wholeNumber(MAX_SALT_PERCENT)),
    );
  experimentCommand(lab, 'family')
    .description('train a family model on your own samples')
    .addOption(networksOption(networks))
    .option('--save-model <file>', 'save the model, to be imported in the app');
}
