// The Library view: what is remembered, and ways to bring in more.
import type { JSX } from 'react';
import type { Mark } from '../../../checks/library/library.ts';
import { printable } from '../../../common/printable.ts';
import { pickFiles } from '../../browser/pick-files.ts';
import { importIntoLibrary, imports } from '../../state/edit-library.ts';
import { useStore } from '../../state/store.ts';
import { Panel } from '../ui/Panel.tsx';
import { Entries } from './Entries.tsx';
import './library.css';

function Import(): JSX.Element {
  const { reading, results } = useStore(imports);
  const picker = (name: string, mark?: Mark): JSX.Element => (
    <button
      disabled={reading}
      onClick={() => pickFiles('files', (files) => importIntoLibrary(files, mark))}
    >
      {name}
    </button>
  );
  return (
    <Panel
      title="Import"
      about="A list is any text or CSV file with MD5, SHA-1 or SHA-256 hashes in it. Import good hashes only from a source that you trust."
    >
      <div className="actions">
        {picker('Import malicious hashes', 'malicious')}
        {picker('Import good hashes', 'good')}
        {picker('Import a library')}
      </div>
      <div className="import-results" aria-live="polite">
        {reading ? (
          <p>Reading…</p>
        ) : (
          results.map(({ message, failed }, index) => (
            <p key={index} className={failed ? 'notice' : 'ready'}>
              {printable(message)}
            </p>
          ))
        )}
      </div>
    </Panel>
  );
}

export function LibraryView(): JSX.Element {
  return (
    <>
      <div className="prose">
        <h1>Your library</h1>
        <p className="lead">
          Bytelens compares every file that you check with your library. The library stays on this
          device.
        </p>
      </div>
      <Panel
        title="Remembered"
        about="If you mark a file as malicious, very similar programs and scripts are also flagged. If you mark a file as good, only identical files are trusted."
      >
        <Entries />
      </Panel>
      <Import />
    </>
  );
}
