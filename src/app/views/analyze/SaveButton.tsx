// Saves a file from inside another.
import type { JSX } from 'react';
import type { Report } from '../../../report/report.ts';
import { isFlagged } from '../../../report/tally.ts';
import { saveFile } from '../../browser/save-file.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';
import { Notes } from '../ui/Notes.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

export function SaveButton({ report, file }: { report: Report; file?: Blob }): JSX.Element {
  const { busy, problems, attempt } = useAttempt();
  const save = async (bytes: Blob): Promise<void> => {
    const { name, content } = await inExtractWorker((api) => api.prepareForSaving(report, bytes));
    saveFile(name, [content], 'application/octet-stream');
  };
  return (
    <>
      <button disabled={!file || busy} onClick={() => file && attempt(() => save(file))}>
        {isFlagged(report.verdict.level) ? 'Save in a zip, password “infected”' : 'Save this file'}
      </button>
      <Notes notes={problems} />
    </>
  );
}
