// "Remember this file as…", below a file's report.
import { useState, type JSX } from 'react';
import { MARKS, type Mark } from '../../../checks/library/library.ts';
import { MAX_LABEL_LENGTH } from '../../../checks/library/limits.ts';
import { printable } from '../../../common/printable.ts';
import { fingerprintOf } from '../../../features/fingerprint.ts';
import type { Report } from '../../../report/report.ts';
import { deleteEntries, rememberFile } from '../../state/edit-library.ts';
import { library } from '../../state/library.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import './library.css';

export function RememberFile({ report }: { report: Report }): JSX.Element | null {
  const { entries } = useStore(library);
  const { busy, problems, attempt } = useAttempt();
  const [label, setLabel] = useState('');
  const { sha256, size } = report.file;
  if (size === 0) return null;
  const entry = entries.find(({ id }) => id === sha256);
  const remember = (mark: Mark): void => attempt(() => rememberFile(report, { label, mark }));
  return (
    <Panel
      title="Your library"
      about={`Bytelens can recognise ${fingerprintOf(report)?.tlsh ? 'this file later, and also very similar ones' : 'exact copies of this file later'}. The file’s hashes are saved on this device. The file itself is not saved.`}
    >
      {!entry && (
        <div className="actions remember">
          <label className="field">
            Remember this file as…
            <input
              type="text"
              value={label}
              maxLength={MAX_LABEL_LENGTH}
              placeholder="A label, such as “Lumma, March”"
              spellCheck={false}
              autoComplete="off"
              onChange={(event) => setLabel(event.target.value)}
            />
          </label>
          {MARKS.map((mark) => (
            <button
              key={mark}
              disabled={busy || !sha256 || label.trim() === ''}
              onClick={() => remember(mark)}
            >
              Mark as {mark}
            </button>
          ))}
        </div>
      )}
      <div aria-live="polite">
        {entry && (
          <p>
            Remembered as “{printable(entry.label)}”, and marked as {entry.mark}.{' '}
            <span className="links">
              <button
                className="link"
                disabled={busy}
                onClick={() => attempt(() => deleteEntries([entry]))}
              >
                Forget it
              </button>
              <a href="#library">Open the library</a>
            </span>
          </p>
        )}
        <Notes notes={problems} />
      </div>
    </Panel>
  );
}
