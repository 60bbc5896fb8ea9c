// What the library commands do.
import { basename } from 'node:path';
import { readImport } from '../checks/library/import.ts';
import {
  add,
  checkedLabel,
  describeEntry,
  entryFor,
  type Labelling,
  type LibraryEntry,
} from '../checks/library/library.ts';
import { MAX_LABEL_LENGTH } from '../checks/library/limits.ts';
import { InputError, naming } from '../common/errors.ts';
import { formatCount } from '../common/format.ts';
import { printable, printableJson } from '../common/printable.ts';
import type { Report } from '../report/report.ts';
import { buildChecks } from '../scan/checks.ts';
import { walkDisk, withFileSource } from './disk.ts';
import { diskEntry } from './entries.ts';
import { changeLibrary, loadLibrary, loadOrStartLibrary } from './library-file.ts';
import { localModels } from './local-models.ts';
import { outermostReport } from './outermost-report.ts';

const SHOWN_DIGITS = 12;
const LEAST_ID_DIGITS = 8;

const labelFor = (path: string): string => basename(path).slice(0, MAX_LABEL_LENGTH);
const countEntries = ({ length }: LibraryEntry[]): string =>
  `${formatCount(length)} ${length === 1 ? 'entry' : 'entries'}`;

type Options = Partial<Labelling>;

/** Nothing is written unless every file could be read. */
export async function addFiles(
  path: string,
  paths: string[],
  { label, mark }: Options & Pick<Labelling, 'mark'>,
): Promise<void> {
  // Refuses a bad library before the slow scans. It is read again afterwards, in case it has changed.
  await loadOrStartLibrary(path);
  const checks = buildChecks(await localModels());
  async function reportOn(location: Buffer): Promise<Report> {
    const report = await outermostReport(diskEntry(location), checks, {
      contents: 'turned-off',
      family: 'turned-off',
    });
    if (report.error) throw new InputError(report.error);
    return report;
  }
  const entries: LibraryEntry[] = [];
  for (const given of paths) {
    for await (const { location, refusal } of walkDisk(given)) {
      const name = String(location);
      const report = refusal ? null : await reportOn(location).catch(naming(name));
      if (report?.file.size)
        entries.push(entryFor(report, { label: label ?? labelFor(name), mark }));
      else console.error(printable(`Skipped ${name}: ${refusal ?? 'The file is empty.'}`));
    }
  }
  if (entries.length === 0) throw new InputError('There are no files to remember.');
  const added = await changeLibrary(path, loadOrStartLibrary, (library) =>
    add(library, { entries, isMerge: label === undefined }),
  );
  console.log(printable(added.summary));
}

export async function importFiles(
  path: string,
  paths: string[],
  { label, mark }: Options,
): Promise<void> {
  const summaries: string[] = [];
  await changeLibrary(path, loadOrStartLibrary, async (entries) => {
    for (const from of paths) {
      const added = await withFileSource(from, async (source) =>
        add(entries, await readImport(source, { label: label ?? labelFor(from), mark })),
      ).catch(naming(from));
      entries = added.entries;
      summaries.push(printable(`${from}: ${added.summary}`));
    }
    return { entries };
  });
  console.log(summaries.join('\n'));
}

export async function listEntries(path: string, { json }: { json?: boolean }): Promise<void> {
  for (const entry of await loadLibrary(path)) {
    const { id, label, mark, added } = entry;
    const holds = describeEntry(entry);
    const cells = [
      id.slice(0, SHOWN_DIGITS),
      mark.padEnd(9),
      added.slice(0, 10),
      `${label} (${holds.toLowerCase()})`,
    ];
    console.log(
      json ? printableJson({ id, label, mark, added, holds }) : printable(cells.join('  ')),
    );
  }
}

/** All entries with this label, or the one entry whose id starts with this text. */
function pick(library: LibraryEntry[], which: string): LibraryEntry[] {
  const labelled = library.filter(({ label }) => label === which);
  if (labelled.length > 0) return labelled;
  const start = which.toLowerCase();
  const found = library.filter(({ id }) => start.length >= LEAST_ID_DIGITS && id.startsWith(start));
  if (found.length === 1) return found;
  throw new InputError(
    found.length > 1
      ? `Several ids start with ${which}. Type more digits of the id.`
      : `No entry has the label or id “${which}”. An id needs at least ${LEAST_ID_DIGITS} digits.`,
  );
}

export async function renameEntries(path: string, which: string, newLabel: string): Promise<void> {
  const { renamed } = await changeLibrary(path, loadLibrary, (library) => {
    const renamed = pick(library, which).map((entry) => ({
      ...entry,
      label: checkedLabel(newLabel),
    }));
    return { entries: add(library, { entries: renamed }).entries, renamed };
  });
  console.log(`Renamed ${countEntries(renamed)}.`);
}

export async function removeEntries(path: string, which: string): Promise<void> {
  const { removed } = await changeLibrary(path, loadLibrary, (library) => {
    const removed = pick(library, which);
    return { entries: library.filter((entry) => !removed.includes(entry)), removed };
  });
  console.log(`Removed ${countEntries(removed)}.`);
}
