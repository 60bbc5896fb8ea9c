// The scan command: prints a report for each file, in the order of their names.
import { once } from 'node:events';
import { version } from '../../package.json';
import { asText } from '../bytes/bytes.ts';
import { InputError } from '../common/errors.ts';
import { worse, type Outcome } from '../verdict/decide.ts';
import { walkDisk, withFileSource, type DiskFile } from './disk.ts';
import { EXIT_CODES } from './exit-codes.ts';
import type { FamilyThread } from './family-thread.ts';
import { loadPacks, type LoadedPacks } from './rules-packs.ts';
import { ScanPool } from './scan-pool.ts';
import type { Scanned, ScanOptions, SharedChecks } from './scanner.ts';
import { STANDARD_INPUT, readStandardInput } from './standard-input.ts';
import { ThreadHandle } from './thread-handle.ts';

/** How far the scanners may run ahead of a slow file, whose report must be printed first. */
const MAX_AHEAD = 256;

/** Waits for a slow reader, so that reports do not pile up in memory. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

type Input = string | DiskFile;

async function* filesAt(inputs: Input[]): AsyncGenerator<DiskFile> {
  for (const input of inputs) yield* typeof input === 'string' ? walkDisk(input) : [input];
}

async function* inOrder(inputs: Input[], pool: ScanPool): AsyncGenerator<Scanned> {
  const started: Promise<Scanned>[] = [];
  for await (const file of filesAt(inputs)) {
    const scanned = pool.scan(file);
    // Its failure is thrown when its turn comes. Until then Node must not take it for unhandled.
    scanned.catch(() => undefined);
    if (started.push(scanned) === MAX_AHEAD) yield* started.splice(0, 1);
  }
  yield* started;
}

/** Undefined unless the paths lead to exactly one file. */
async function onlyFile(inputs: Input[]): Promise<DiskFile | undefined> {
  const files: DiskFile[] = [];
  for await (const file of filesAt(inputs)) if (files.push(file) > 1) return undefined;
  return files[0];
}

async function isProgram({ location, bytes }: DiskFile): Promise<boolean> {
  const start =
    bytes?.subarray(0, 2) ??
    (await withFileSource(location, (source) => source.read(0, 2)).catch(() => null));
  return start !== null && asText(start) === 'MZ';
}

/** Returns the exit code. The other threads start first, so that all threads load their code at once. */
export async function scan(paths: string[], given: ScanOptions): Promise<number> {
  if (given.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const piped = paths.includes(STANDARD_INPUT) && (await readStandardInput());
  const inputs = paths.map((path) => (piped && path === STANDARD_INPUT ? piped : path));
  const only = await onlyFile(inputs);
  const options = { ...given, isOneFile: only !== undefined };
  const library =
    options.library === undefined
      ? null
      : await (await import('./library-file.ts')).libraryCheck(options.library);
  const rules =
    options.rules === undefined
      ? null
      : await (await import('./rules.ts')).loadRules(options.rules);
  const ticket = options.markdown
    ? new (await import('../report/markdown.ts')).Ticket(version)
    : null;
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
    for await (const scanned of inOrder(inputs, pool)) {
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
