// Scans one of the user's files, with all that is inside it, in an extract worker.
import { proxy } from 'comlink';
import type { ScanHost, ScanSettings } from '../../../workers/extract.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { Watchdog, WORKER_DIED, WorkerEnded } from '../../common/worker-calls.ts';
import { STALL_SECONDS } from '../../formats/archive/limits.ts';
import { failedReport, withFailure } from '../../report/failed-report.ts';
import type { Report } from '../../report/report.ts';
import { toRow } from '../../report/row.ts';
import { isFlagged } from '../../report/tally.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { optionalChecks, hostFor } from './models.ts';
import { passwords } from './passwords.ts';

export type Listener = Pick<ScanHost, 'onRow' | 'onUpdate' | 'onProgress'> &
  Partial<Pick<ScanHost, 'recall' | 'onOpened'>>;

/** Longer than the worker itself waits for 7-Zip. */
const SILENT_SECONDS = STALL_SECONDS + 60;

/** Every call from the worker shows that it is alive. One that goes silent is ended. */
function scanInWorker(
  picked: PickedFile,
  settings: ScanSettings,
  host: ScanHost,
  signal: AbortSignal,
): Promise<void> {
  return inExtractWorker((api, worker) => {
    const watchdog = new Watchdog(SILENT_SECONDS, () => worker.end(WORKER_DIED));
    const watched = Object.entries(host).map(([name, call]) => [
      name,
      (...args: unknown[]) => watchdog.pauseFor(() => call(...args)),
    ]);
    const scan = (): Promise<void> =>
      api.scan(picked, settings, proxy(Object.fromEntries(watched)));
    return worker.call(scan).finally(() => watchdog.stop());
  }, signal);
}

/** If the worker dies, a new one tries once more. If that fails too, the file's own row says why. */
export async function scanFile(
  picked: PickedFile,
  wanted: Pick<ScanSettings, 'live' | 'skips' | 'innerSkips'> & {
    rules?: false;
    library?: false;
  },
  {
    onRow,
    onUpdate,
    onProgress,
    onOpened = () => undefined,
    recall = async () => undefined,
  }: Listener,
  signal: AbortSignal,
): Promise<void> {
  const listedRoutes = new Set<string>();
  let alarmed: Report | undefined;
  // Ignores late messages from a stopped worker, which would mix with newer results.
  const unlessAborted =
    <T>(listen: (news: T) => void) =>
    (news: T) =>
      signal.aborted ? undefined : listen(news);
  const listener: Required<Listener> = {
    recall,
    onOpened: unlessAborted(onOpened),
    onRow: unlessAborted((row) => {
      if (!listedRoutes.has(String(row.route))) onRow(row);
      listedRoutes.add(String(row.route));
    }),
    onUpdate: unlessAborted((analysis) => {
      if (isFlagged(analysis.report.verdict.level)) alarmed = analysis.report;
      onUpdate(analysis);
    }),
    onProgress: unlessAborted(onProgress),
  };
  try {
    const settings = { ...(await optionalChecks()), ...wanted, passwords: passwords.state.given };
    const attempt = (): Promise<void> =>
      scanInWorker(picked, settings, { ...hostFor(signal), ...listener }, signal);
    await attempt().catch((error) => {
      if (error instanceof WorkerEnded && !signal.aborted) return attempt();
      throw error;
    });
  } catch (error) {
    const place = { name: picked.path, parent: picked.parent ?? null, size: picked.file.size };
    const cause = messageOf(error);
    const report = alarmed ? withFailure(alarmed, cause) : failedReport(place, cause);
    listener.onRow(toRow(report, []));
    listener.onUpdate({ report });
  }
}
