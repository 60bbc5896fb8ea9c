import { proxy } from 'comlink';
import type { Listed } from '../../../workers/extract.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { failedReport, familyNotRun } from '../../report/failed-report.ts';
import type { Family } from '../../report/report.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { hostFor } from './models.ts';
import { Store } from './store.ts';
import { toRow, type Row } from './row.ts';

/** Drawing the table for every small file would take longer than checking it. */
const REDRAW_MS = 200;

export interface Job {
  files: PickedFile[];
  password?: string;
  withFamily?: boolean;
}

interface BatchState {
  job: Job | null;
  rows: Row[];
  /** How many of the job's files are done, with all that is inside them. */
  done: number;
  running: boolean;
}

export const batch = new Store<BatchState>({ job: null, rows: [], done: 0, running: false });

let controller: AbortController | null = null;

export function stopBatch(): void {
  controller?.abort();
  batch.update({ running: false });
}

export function closeBatch(): void {
  controller?.abort();
  batch.set({ job: null, rows: [], done: 0, running: false });
}

const skipFamily = async (): Promise<Family> =>
  familyNotRun('Skipped in a list of files. Open the file to compare it with families.');

export async function startBatch(job: Job): Promise<void> {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  batch.set({ job, rows: [], done: 0, running: true });
  const rows: Row[] = [];
  let done = 0;
  const publish = (): void => {
    if (!signal.aborted) batch.update({ rows: [...rows], done, running: done < job.files.length });
  };
  const timer = setInterval(publish, REDRAW_MS);
  for (const origin of job.files) {
    if (signal.aborted) break;
    const onFile = async (listed: Listed): Promise<void> => {
      rows.push(await toRow(rows.length, origin, listed));
    };
    const host = proxy({
      ...hostFor(signal),
      ...(!job.withFamily && { resemble: skipFamily }),
      onFile,
    });
    await inExtractWorker((api) => api.list(origin, job.password ?? '', host), signal).catch(
      (error) => {
        const report = failedReport(origin.path, origin.file.size, messageOf(error));
        return onFile({ report, route: [], unpacked: false, fingerprint: null });
      },
    );
    done++;
  }
  clearInterval(timer);
  publish();
}

/** The file behind a row, unpacked again if it came from an archive. */
export async function fileOf({ origin, route, name }: Row): Promise<PickedFile> {
  if (route.length === 0) return origin;
  const password = batch.state.job?.password ?? '';
  return {
    path: name,
    file: await inExtractWorker((api) => api.unpack(origin.file, route, password)),
  };
}
