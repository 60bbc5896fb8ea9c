// The scan command: prints a report for each file, in the order of their names.
import { once } from 'node:events';
import { asText } from '../bytes/bytes.ts';
import { InputError } from '../common/errors.ts';
import { worse, type Outcome } from '../verdict/decide.ts';
import { walkDisk, withFileSource, type DiskFile } from './disk.ts';
import { EXIT_CODES } from './exit-codes.ts';
import type { FamilyThread } from './family-thread.ts';
import { loadPacks, type LoadedPacks } from './rules-packs.ts';
import { ScanPool } from './scan-pool.ts';
import type { Scanned, ScanOptions, SharedChecks } from './scanner.ts';
import { ThreadHandle } from './thread-handle.ts';

/** How far the scanners may run ahead of a slow file, whose report must be printed first. */
const MAX_AHEAD = 256;

/** Waits for a slow reader, so that reports do not pile up in memory. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

async function* inOrder(paths: string[], pool: ScanPool): AsyncGenerator<Scanned> {
  const started: Promise<Scanned>[] = [];
  for (const path of paths) {
    for await (const file of walkDisk(path)) {
      if (started.push(pool.scan(file)) === MAX_AHEAD) yield* started.splice(0, 1);
    }
  }
  yield* started;
}

/** The file, if the paths lead to no other. */
async function onlyFile(paths: string[]): Promise<DiskFile | undefined> {
  const files: DiskFile[] = [];
  for (const path of paths) {
    for await (const file of walkDisk(path)) if (files.push(file) > 1) return undefined;
  }
  return files[0];
}

async function isProgram({ location }: DiskFile): Promise<boolean> {
  const start = await withFileSource(location, (source) => source.read(0, 2)).catch(() => null);
  return start !== null && asText(start) === 'MZ';
}

/** Returns the exit code. Threads are started first, and load their own code while this one loads its. */
export async function scan(paths: string[], given: ScanOptions): Promise<number> {
  if (given.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const only = await onlyFile(paths);
  const options = { ...given, isOneFile: only !== undefined };
  const library =
    options.library === undefined
      ? null
      : await (await import('./library-file.ts')).libraryCheck(options.library);
  const rules =
    options.rules === undefined
      ? null
      : await (await import('./rules.ts')).loadRules(options.rules);
  const ticket = options.markdown ? new (await import('../report/markdown.ts')).Ticket() : null;
  const needsNetworks =
    only && options.family !== false && !options.model && (await isProgram(only));
  const family = needsNetworks ? new ThreadHandle<FamilyThread>('family-thread') : null;
  let packs: LoadedPacks | undefined;
  let pool: ScanPool | undefined;
  let outcome: Outcome | undefined;
  try {
    if (options.packs) packs = await loadPacks();
    const shared: SharedChecks = {
      ...packs?.checks,
      ...library,
      ...(rules && { matchRules: rules.match }),
      ...(family && { resemble: (input) => family.call((resemble) => resemble(input)) }),
    };
    const { startScanner } = await import('./scanner.ts');
    pool = new ScanPool(await startScanner(options, shared), options, shared);
    if (options.csv) await print((await import('../report/summary.ts')).csvHeader());
    for await (const scanned of inOrder(paths, pool)) {
      outcome = worse(outcome ?? 'no-signs', scanned.outcome);
      for (const text of scanned.texts) {
        if (ticket) ticket.add(JSON.parse(text));
        else await print(text);
      }
    }
  } finally {
    pool?.end();
    rules?.end();
    packs?.end();
    family?.end();
  }
  if (!outcome) throw new InputError('There are no files in that folder.');
  if (ticket) await print(ticket.markdown());
  return EXIT_CODES[rules?.partial ? worse(outcome, 'error') : outcome];
}
