// Saves a file from inside another, under its hash and never under the name that it came with.
import type { JSX } from 'react';
import { extensionOf } from '../../../formats/names.ts';
import type { Report } from '../../../report/report.ts';
import { saveFile } from '../../browser/save-file.ts';
import { inExtractWorker } from '../../workers/extract-client.ts';
import { Notes } from '../ui/Notes.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

export function SaveButton({ report, file }: { report: Report; file?: Blob }): JSX.Element {
  const { busy, problems, attempt } = useAttempt();
  const { level } = report.verdict;
  const isFlagged = level === 'suspicious' || level === 'malware-like';
  const stem = report.file.sha256?.slice(0, 16);
  // Only what was found harmless keeps an extension that would open it.
  const kept = level === 'no-signs' && /^\w{1,8}$/.exec(extensionOf(report.file.name));
  const save = async (bytes: Blob): Promise<void> => {
    if (!isFlagged)
      return saveFile(`${stem}.${kept || 'bin'}`, [bytes], 'application/octet-stream');
    const zip = await inExtractWorker((api) => api.quarantine(`${stem}.bin`, bytes));
    saveFile(`${stem}-password-infected.zip`, [zip], zip.type);
  };
  return (
    <>
      <button disabled={!file || busy} onClick={() => file && attempt(() => save(file))}>
        {isFlagged ? 'Save in a zip, password “infected”' : 'Save this file'}
      </button>
      <Notes notes={problems} />
    </>
  );
}
