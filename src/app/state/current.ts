import { proxy } from 'comlink';
import type { Analysis } from '../../scan/analyze.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { messageOf } from '../../common/errors.ts';
import { failedReport } from '../../report/failed-report.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { hostFor } from './models.ts';
import { Store } from './store.ts';

export interface Run extends PickedFile {
  id: number;
  analysis: Analysis | null;
  bytesDone: number;
  checksumText: string;
}

/** The file being looked at. It lives in memory only. */
export const current = new Store<{ run: Run | null; notice: string | null }>({
  run: null,
  notice: null,
});

let lastId = 0;
let controller: AbortController | null = null;

export function updateRun(id: number, change: Partial<Run>): void {
  const { run } = current.state;
  // A late word from an earlier file must never land under this one's name.
  if (run?.id === id) current.update({ run: { ...run, ...change } });
}

export function closeRun(notice: string | null = null): void {
  controller?.abort();
  current.set({ run: null, notice });
}

/** Hands `onUpdate` a growing analysis that ends complete, or as a failure, unless it is aborted. */
export async function runAnalysis(
  { path, file }: PickedFile,
  signal: AbortSignal,
  onUpdate: (analysis: Analysis) => void,
  onProgress: (bytesDone: number) => void = () => undefined,
): Promise<void> {
  const host = proxy({ ...hostFor(signal), onUpdate, onProgress });
  await inExtractWorker((api) => api.analyze({ path, file }, host), signal).catch((error) => {
    if (!signal.aborted) onUpdate({ report: failedReport(path, file.size, messageOf(error)) });
  });
}

export function analyzeFile(picked: PickedFile, onUpdate?: (analysis: Analysis) => void): void {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  const id = ++lastId;
  current.set({
    run: { ...picked, id, analysis: null, bytesDone: 0, checksumText: '' },
    notice: null,
  });
  const show = (analysis: Analysis): void => {
    updateRun(id, { analysis });
    if (!signal.aborted) onUpdate?.(analysis);
  };
  void runAnalysis(picked, signal, show, (bytesDone) => updateRun(id, { bytesDone }));
}
