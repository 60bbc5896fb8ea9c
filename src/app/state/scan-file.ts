// Scans one of the user's files, with all that is inside it, in an extract worker.
import { proxy } from 'comlink';
import type { ScanHost, ScanSettings } from '../../../workers/extract.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { failedReport } from '../../report/failed-report.ts';
import { toRow } from '../../report/row.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { additions, hostFor } from './models.ts';
import { passwords } from './passwords.ts';

export type Listener = Pick<ScanHost, 'onRow' | 'onUpdate' | 'onProgress'>;

/** Unless it is aborted, it ends with the file's own row, even if the worker dies. */
export async function scanFile(
  picked: PickedFile,
  wanted: Pick<ScanSettings, 'live' | 'withPacks' | 'allFamilies'> & {
    rules?: false;
    library?: false;
  },
  { onRow, onUpdate, onProgress }: Listener,
  signal: AbortSignal,
): Promise<void> {
  // A late word from a stopped worker must not land among newer results.
  const unlessAborted =
    <T>(listen: (news: T) => void) =>
    (news: T) =>
      signal.aborted ? undefined : listen(news);
  const listener = {
    onRow: unlessAborted(onRow),
    onUpdate: unlessAborted(onUpdate),
    onProgress: unlessAborted(onProgress),
  };
  try {
    const settings = { ...(await additions()), ...wanted, passwords: passwords.state.given };
    const host = proxy({ ...hostFor(signal), ...listener });
    await inExtractWorker((api) => api.scan(picked, settings, host), signal);
  } catch (error) {
    const place = { name: picked.path, parent: null, size: picked.file.size };
    const report = failedReport(place, messageOf(error));
    listener.onRow(toRow(report, []));
    listener.onUpdate({ report });
  }
}
