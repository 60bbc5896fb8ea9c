// Declares `bytelens library` and its commands.
import { Option, type Command } from 'commander';
import { MARKS } from '../checks/library/library.ts';

const edits = (): Promise<typeof import('./library-edits.ts')> => import('./library-edits.ts');
const markOption = (about: string): Option => new Option('--mark <mark>', about).choices(MARKS);
const LABEL = ['--label <text>', "what to call it; by default, the file's name"] as const;
const ENTRY = ['<entry>', 'a label, or the start of an id'] as const;

export function registerLibrary(program: Command): void {
  const library = program
    .command('library')
    .description('keep files and lists of hashes that `scan --library` will know again');
  const command = (name: string, description: string): Command =>
    library.command(name).description(description).argument('<library>', 'the library file');

  command('add', 'remember files, and start the library if need be')
    .argument('<path...>', 'files or folders')
    .addOption(markOption('what you know of them').makeOptionMandatory())
    .option(...LABEL)
    .action(async (path, paths, options) => (await edits()).addFiles(path, paths, options));

  command('import', 'add plain lists of hashes, or other libraries')
    .argument('<file...>')
    .addOption(markOption('for a plain list: what its hashes are'))
    .option(...LABEL)
    .action(async (path, paths, options) => (await edits()).importFiles(path, paths, options));

  command('list', 'print the entries')
    .option('--json', 'print {id, label, mark, added, holds} for each')
    .action(async (path, options) => (await edits()).listEntries(path, options));

  command('rename', 'give an entry another label')
    .argument(...ENTRY)
    .argument('<label>')
    .action(async (path, entry, label) => (await edits()).renameEntries(path, entry, label));

  command('remove', 'forget an entry')
    .argument(...ENTRY)
    .action(async (path, entry) => (await edits()).removeEntries(path, entry));
}
