// The extract command: saves the files inside a file, under the names that the page gives them.
import { join } from 'node:path';
import { InputError } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { prepareForSaving } from '../report/saved-file.ts';
import { buildChecks } from '../scan/checks.ts';
import { walk } from '../scan/walk.ts';
import { LEVEL_NAMES } from '../verdict/wording/levels.ts';
import { diskEntry } from './entries.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { localModels } from './local-models.ts';
import './native-hashes.ts';
import { loadPacks } from './rules-packs.ts';
import { threadUnpacker } from './thread-unpacker.ts';
import { prepareFolder, writeWhole } from './write-whole.ts';

export interface ExtractOptions {
  out: string;
  password?: string[];
}

/** Prints a line for each file inside, and returns the exit code that a scan would give. */
export async function extract(
  path: string,
  { out, password = [] }: ExtractOptions,
): Promise<number> {
  await prepareFolder(out);
  const packs = await loadPacks();
  let filesInside = 0;
  let writeFailure: unknown;
  const { report } = await walk(diskEntry(path), {
    checks: buildChecks({ ...(await localModels()), ...packs?.checks }),
    skips: { family: 'turned-off' },
    passwords: password,
    unpacker: threadUnpacker,
    async withBytes(inner, source) {
      const bytes = new Blob([(await source.read(0, source.size)) as BlobPart]);
      const { name, content } = await prepareForSaving(inner, bytes);
      const saved = join(out, name);
      await writeWhole(saved, new Uint8Array(await content.arrayBuffer())).then(
        () =>
          console.log(
            [saved, LEVEL_NAMES[inner.verdict.level], inner.file.name].map(printable).join('\t'),
          ),
        (error) => (writeFailure ??= error),
      );
    },
    onFile({ route, report: { file, error } }) {
      if (route.length === 0) return;
      filesInside++;
      if (error) console.error(printable(`bytelens: ${file.name} was not saved. ${error}`));
    },
  }).finally(() => packs?.end());
  if (writeFailure) throw writeFailure;
  if (report.error) throw new InputError(`${path}: ${report.error}`);
  const ownGaps = report.gaps.filter(({ code }) => code !== 'holds-unexamined');
  for (const { message } of ownGaps) console.error(printable(`bytelens: ${message}`));
  if (filesInside === 0) console.error(printable(`bytelens: No files were found inside ${path}.`));
  return EXIT_CODES[report.verdict.outcome];
}
