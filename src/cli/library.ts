// Declares `bytelens library` and its commands.
import { Option, type Command } from 'commander';
import { MARKS } from '../checks/library/library.ts';

const edits = (): Promise<typeof import('./library-edits.ts')> => import('./library-edits.ts');
const markOption = (about: string): Option => new Option('--mark <mark>', about).choices(MARKS);
const LABEL = ['--label <text>', "the label of the entry (default: the file's name)"] as const;
const ENTRY = ['<entry>', 'a label, or the start of an id'] as const;

export function registerLibrary(program: Command): void {
  const library = program
    .command('library')
    .description('manage the files and hash lists that `scan --library` recognises');
  const command = (name: string, description: string): Command =>
    library.command(name).description(description).argument('<library>', 'the library file');

  command('add', 'add files to the library, and create the library if needed')
    .argument('<path...>', 'files or folders')
    .addOption(markOption('whether the files are malicious or good').makeOptionMandatory())
    .option(...LABEL)
    .action(async (path, paths, options) => (await edits()).addFiles(path, paths, options));

  command('import', 'add plain lists of hashes, or other libraries')
    .argument('<file...>')
    .addOption(markOption('whether the hashes in a plain list are malicious or good'))
    .option(...LABEL)
    .action(async (path, paths, options) => (await edits()).importFiles(path, paths, options));

  command('list', 'print the entries')
    .option('--json', 'print {id, label, mark, added, holds} for each')
    .action(async (path, options) => (await edits()).listEntries(path, options));

  command('rename', 'give an entry another label')
    .argument(...ENTRY)
    .argument('<label>')
    .action(async (path, entry, label) => (await edits()).renameEntries(path, entry, label));

  command('remove', 'remove an entry')
    .argument(...ENTRY)
    .action(async (path, entry) => (await edits()).removeEntries(path, entry));
}
