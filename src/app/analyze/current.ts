import type { Analysis } from '../../core/analyze.ts';
import { messageOf } from '../../core/errors.ts';
import { failedReport } from '../../core/failed-report.ts';
import { runAnalysis } from '../engine/extract-client.ts';
import { modelsFor } from '../engine/models.ts';
import { Store } from '../store.ts';

export interface Run {
  id: number;
  file: File;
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

export async function analyzeFile(file: File, notice: string | null = null): Promise<void> {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  const id = ++lastId;
  current.set({ run: { id, file, analysis: null, bytesDone: 0, checksumText: '' }, notice });
  const onUpdate = (analysis: Analysis): void => updateRun(id, { analysis });
  const onProgress = (bytesDone: number): void => updateRun(id, { bytesDone });
  try {
    await runAnalysis(file, { ...modelsFor(signal), onUpdate, onProgress }, signal);
  } catch (error) {
    onUpdate({ report: failedReport(file.name, file.size, messageOf(error)) });
  }
}
