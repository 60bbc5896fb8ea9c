// A listed file in full: its stored report at once, then its bytes, its pictures and its family.
import { messageOf } from '../../common/errors.ts';
import { familyNotRun } from '../../report/failed-report.ts';
import { described, type Analysis } from '../../scan/analysis.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { listedReport, type ListedRow } from './listed-row.ts';
import { hostFor } from './models.ts';
import { passwords } from './passwords.ts';
import type { Scan } from './scan.ts';

export interface OpenedFile extends Analysis {
  file?: Blob;
  /** Why its bytes cannot be shown. */
  problem?: string;
  /** Whether loading has finished. */
  complete: boolean;
}

export async function openRow(
  { files }: Scan,
  row: ListedRow,
  show: (opened: OpenedFile) => void,
  signal: AbortSignal,
): Promise<void> {
  let opened: OpenedFile = { report: await listedReport(row), complete: false };
  const add = (more: Partial<OpenedFile>): void => {
    opened = { ...opened, ...more };
    if (!signal.aborted) show(opened);
  };
  const { report } = opened;
  if (report.error) return add({ complete: true });
  add({ report: row.lacksFamily ? { ...report, family: undefined } : report });
  try {
    const origin = files[row.origin];
    const file =
      row.route.length === 0
        ? origin.file
        : await inExtractWorker(
            (api) => api.unpack(origin, row.route, passwords.state.given),
            signal,
          );
    add({ file });
    const images = await inExtractWorker((api) => api.drawPictures(file), signal);
    add(described({ report: opened.report, images }));
    const family = row.lacksFamily
      ? await hostFor(signal)
          .resemble(images)
          .catch((error) => familyNotRun(messageOf(error)))
      : report.family;
    add({ report: { ...opened.report, family }, complete: true });
  } catch (error) {
    add({ report, problem: messageOf(error), complete: true });
  }
}
