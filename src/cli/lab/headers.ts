// `bytelens lab headers`: its options, and the run.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError, naming } from '../../common/errors.ts';
import { MAX_REPEATS, MAX_SEED } from '../../common/lab-limits.ts';
import {
  DEFAULT_SETTINGS,
  METHODS,
  PRESETS,
  SPLITS,
  type HeaderSettings,
  type Method,
} from '../../lab/headers/settings.ts';
import { wholeNumber } from '../arguments.ts';

interface Options extends Omit<HeaderSettings, 'methods' | 'label'> {
  label?: string;
  method: Method[];
  json?: boolean;
  out?: string;
  saveModel?: string;
}

const METHOD_IDS = Object.keys(METHODS) as Method[];

const names = (text: string): string[] => text.split(',').map((name) => name.trim());
const moreNames = (text: string, earlier: string[]): string[] => [...earlier, ...names(text)];

function methodList(text: string): Method[] {
  const asked = [...new Set(names(text.toLowerCase()))] as Method[];
  if (asked.every((method) => METHOD_IDS.includes(method))) return asked;
  if (text.toLowerCase() === 'all') return METHOD_IDS;
  throw new InvalidArgumentError(`Choose from ${METHOD_IDS.join(', ')}, or all.`);
}

async function labHeaders(path: string, options: Options): Promise<void> {
  const { withFileSource } = await import('../disk.ts');
  const { readColumnTable } = await import('../../lab/headers/read-table.ts');
  const { planRun, summarizeTable } = await import('../../lab/headers/summary.ts');
  const { runHeaderExperiment } = await import('../../lab/headers/experiment.ts');
  const { checkDestinations } = await import('./destinations.ts');
  const { deliver, labProgress } = await import('./output.ts');
  const table = await withFileSource(path, readColumnTable).catch(naming(path));
  const { label, method: methods, saveModel } = options;
  if (label === undefined) {
    throw new InputError(
      `Choose the label column, for example with --label ${summarizeTable(table).defaults.label}.`,
    );
  }
  const settings = { ...options, label, methods };
  // Reported now, rather than after minutes of training.
  const refusal = saveModel && planRun(table, settings).noOpinion;
  if (refusal) throw new InputError(`${refusal} Add --reproducible-only.`);
  await checkDestinations(options);
  await deliver(await runHeaderExperiment(table, settings, labProgress()), path, options);
}

export function registerHeaders(lab: Command): void {
  const { methods, split, preset, seed, repeats } = DEFAULT_SETTINGS;
  const choice = (flags: string, about: string, among: object, usual: string): Option =>
    new Option(flags, about).choices(Object.keys(among)).default(usual);
  lab
    .command('headers')
    .description('train and test malware detectors on a labelled table of PE headers')
    .argument('<table>', 'a CSV file: plain, gzipped or zipped')
    .option('--label <column>', 'the column that says whether a row is malware or benign')
    .option(
      '--malware <value>',
      'the label value that means malware (default: guessed from the names)',
    )
    .option(
      '--method <names>',
      `${METHOD_IDS.join(', ')}; separate several with commas, or use all`,
      methodList,
      methods,
    )
    .addOption(
      choice('--split <kind>', 'group duplicates, or split as the paper does', SPLITS, split),
    )
    .addOption(
      choice(
        '--preset <name>',
        "quick takes a few minutes; paper uses the paper's settings",
        PRESETS,
        preset,
      ),
    )
    .option('--seed <number>', 'the random seed of the first repeat', wholeNumber(MAX_SEED), seed)
    .option(
      '--repeats <number>',
      'how often to repeat the run, each time with the next seed',
      wholeNumber(MAX_REPEATS, 1),
      repeats,
    )
    .option('--keep <columns>', 'use columns that are left out by default', moreNames, [])
    .option('--drop <columns>', 'also leave out these columns', moreNames, [])
    .option(
      '--reproducible-only',
      'use only columns that Bytelens can read from a file, as a second opinion requires',
      false,
    )
    .option('--json', 'end with a line {method, accuracy, macroF1} for each method')
    .option('--out <folder>', 'save the tables as CSV and the plots as SVG')
    .option(
      '--save-model <file>',
      "save the first method's first model, to import as a second opinion",
    )
    .action(labHeaders);
}
