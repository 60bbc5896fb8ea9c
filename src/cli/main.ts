#!/usr/bin/env node
import { CommanderError, Option, program } from 'commander';
import { description, version } from '../../package.json';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { collect, wholeNumber } from './arguments.ts';
import { EXIT_CODE_HELP, EXIT_CODES } from './exit-codes.ts';
import type { ExtractOptions } from './extract.ts';
import { registerHeaders } from './lab/headers.ts';
import { registerImages } from './lab/images.ts';
import { registerLibrary } from './library.ts';
import type { ScanOptions } from './scanner.ts';
import { causeOf } from './write-whole.ts';

const DEFAULT_PORT = 4173;
const MAX_PORT = 65_535;
const PASSWORD_HELP = 'a password for encrypted files; repeat the option for more passwords';
const NO_PACKS_HELP = 'skip the built-in rule packs and the list of abused certificates';

program.name('bytelens').description(description).version(version).exitOverride();
program.showHelpAfterError('Add --help for usage.');

// Each command is imported when it runs, so that --help and serve do not wait for tfjs.
program
  .command('serve')
  .description('serve the app on this machine only')
  .option(
    '--port <number>',
    'the port to listen on; 0 chooses a free port',
    wholeNumber(MAX_PORT),
    DEFAULT_PORT,
  )
  .action(async ({ port }: { port: number }) => (await import('./serve.ts')).serve(port));

program
  .command('scan')
  .description('analyze files and folders, including the files inside them')
  .argument('<path...>', 'files or folders, or - for the standard input')
  .option('--json', 'print one JSON report per line')
  .addOption(new Option('--csv', 'print one CSV row per file').conflicts('json'))
  .addOption(
    new Option('--markdown', 'print a Markdown summary to paste into a ticket').conflicts([
      'json',
      'csv',
    ]),
  )
  .option('--family', 'compare every program with malware families, also among several files')
  .option('--no-family', 'skip the image networks, which take most of the time')
  .option('--code', 'also read each Windows program’s code, and say what it can do')
  .option('--checksum <text>', 'compare with the checksum from a download page')
  .option('--no-packs', NO_PACKS_HELP)
  .option('--rules <path>', 'also run these YARA rules: a file, a folder or a zip')
  .option('--library <file>', 'also look each file up in this library')
  .option('--password <text>', PASSWORD_HELP, collect)
  .option(
    '--model <file>',
    'use a model from the Lab; repeat the option to use one of each kind',
    collect,
  )
  .addHelpText('after', EXIT_CODE_HELP)
  .action(async (paths: string[], options: ScanOptions) => {
    process.exitCode = await (await import('./scan.ts')).scan(paths, options);
  });

program
  .command('extract')
  .description(
    'save the files inside a file under safe names; flagged ones go in a zip with the password "infected"',
  )
  .argument('<file>')
  .option('--out <folder>', 'where to save them', 'extracted')
  .option('--password <text>', PASSWORD_HELP, collect)
  .addHelpText('after', EXIT_CODE_HELP)
  .action(async (path: string, options: ExtractOptions) => {
    process.exitCode = await (await import('./extract.ts')).extract(path, options);
  });

registerLibrary(program);

const evaluate = program.command('evaluate').description('test a built-in model on a data set');

evaluate
  .command('headers')
  .description("score each row of a table that has pefile's column names")
  .argument('<table>')
  .option('--json', 'print {level, score} for each row')
  .action(async (table: string, { json = false }: { json?: boolean }) => {
    await (await import('./evaluate-headers.ts')).evaluateHeaders(table, { json });
  });

evaluate
  .command('families')
  .description('name the family of each sample in <folder>/<label>/')
  .argument('<folder>')
  .option('--json', 'print {path, label, name, best} for each sample')
  .action(async (folder: string, { json = false }: { json?: boolean }) => {
    await (await import('./evaluate-families.ts')).evaluateFamilies(folder, { json });
  });

evaluate
  .command('verdicts')
  .description('judge each sample in <folder>/<label>/, and measure recall and false alarms')
  .argument('<folder>')
  .option('--json', 'print {path, label, level} for each sample')
  .option('--no-packs', NO_PACKS_HELP)
  .action(async (folder: string, options: { json?: boolean; packs: boolean }) => {
    await (await import('./evaluate-verdicts.ts')).evaluateVerdicts(folder, options);
  });

const lab = program
  .command('lab')
  .description("run the papers' experiments, and train your own models");
registerImages(lab);
registerHeaders(lab);

// A reader such as `head` may leave early. The scan is then unfinished, so the exit code is an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE')
    console.error(`bytelens: The output could not be written: ${causeOf(error)}.`);
  process.exit(EXIT_CODES.error);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError) console.error(`bytelens: ${printable(error.message)}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  const askedForHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = askedForHelp ? 0 : EXIT_CODES.error;
}
