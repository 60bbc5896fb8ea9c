// The scan command: prints a report for each file, in the order of their names.
import { once } from 'node:events';
import { InputError } from '../common/errors.ts';
import { Ticket } from '../report/markdown.ts';
import { csvHeader } from '../report/summary.ts';
import { worse, type Outcome } from '../verdict/decide.ts';
import { walkDisk } from './disk.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { libraryCheck } from './library-file.ts';
import { loadPacks, type LoadedPacks } from './rules-packs.ts';
import { loadRules } from './rules.ts';
import { ScanPool } from './scan-pool.ts';
import { startScanner, type Scanned, type ScanOptions, type SharedChecks } from './scanner.ts';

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

/** Returns the exit code. */
export async function scan(paths: string[], options: ScanOptions): Promise<number> {
  if (options.checksum?.trim() === '') throw new InputError('The --checksum text is empty.');
  const library = await libraryCheck(options.library);
  const rules = options.rules === undefined ? null : await loadRules(options.rules);
  const ticket = options.markdown ? new Ticket() : null;
  let packs: LoadedPacks | undefined;
  let pool: ScanPool | undefined;
  let outcome: Outcome | undefined;
  try {
    if (options.packs) packs = await loadPacks();
    const shared: SharedChecks = {
      ...packs?.checks,
      ...library,
      ...(rules && { matchRules: rules.match }),
    };
    pool = new ScanPool(await startScanner(options, shared), options, shared);
    if (options.csv) await print(csvHeader());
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
  }
  if (!outcome) throw new InputError('There are no files in that folder.');
  if (ticket) await print(ticket.markdown());
  return EXIT_CODES[rules?.partial ? worse(outcome, 'error') : outcome];
}
