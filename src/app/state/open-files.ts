import { ZIP_TYPE } from '../../formats/archive/limits.ts';
import type { PickedFile } from '../../bytes/entry.ts';
import { batch, closeBatch, startBatch } from './batch.ts';
import { newChoice } from './latest-choice.ts';
import { MAX_PICKED_FILES, TOO_MANY_FILES } from '../browser/pick-files.ts';
import { analyzeFile, closeRun, current, updateRun } from './current.ts';

/** One file gets its report; several get a table; a zip gets both. */
export function openFiles(files: PickedFile[]): void {
  newChoice();
  location.hash = '#analyze';
  closeBatch();
  if (files.length === 0) return closeRun('There are no files in that folder.');
  if (files.length > MAX_PICKED_FILES) return closeRun(TOO_MANY_FILES);
  if (files.length > 1) {
    closeRun();
    return void startBatch({ files });
  }
  analyzeFile(files[0], ({ report }) => {
    if (report.file.type === ZIP_TYPE && !batch.state.job) void startBatch({ files });
  });
}

/** After the rules or a model change, so that nothing on screen was made with the old ones. */
export function analyzeAgain(): void {
  if (batch.state.job) void startBatch(batch.state.job);
  analyzeFileAgain();
}

export function analyzeFileAgain(): void {
  const { run } = current.state;
  if (!run) return;
  analyzeFile(run);
  updateRun(current.state.run?.id ?? 0, { checksumText: run.checksumText });
}
