// The table of all that the library holds.
import { useState, type JSX } from 'react';
import { describeEntry, isFileEntry, type LibraryEntry } from '../../../checks/library/library.ts';
import { hasHash } from '../../../checks/library/match.ts';
import { refang } from '../../../common/defang.ts';
import { printable } from '../../../common/printable.ts';
import { deleteEntries, exportLibrary, renameEntry } from '../../state/edit-library.ts';
import { library } from '../../state/library.ts';
import { useStore } from '../../state/store.ts';
import { Search } from '../ui/fields.tsx';
import { Notes } from '../ui/Notes.tsx';
import { RowAction } from '../ui/RowAction.tsx';
import { Table } from '../ui/Table.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

const WORTH_A_FILTER = 10;
const SHOWN_DIGITS = 12;
const ADDED = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const MARK_LOOKS = {
  malicious: { name: 'Malicious', level: 'malware-like' },
  good: { name: 'Good', level: 'no-signs' },
};

async function rename(entry: LibraryEntry): Promise<void> {
  const label = prompt('A new label', entry.label);
  if (label !== null) await renameEntry(entry, label);
}

async function remove(entries: LibraryEntry[], what: string): Promise<void> {
  if (confirm(`Delete ${what}? You cannot undo this unless you have exported a copy.`)) {
    await deleteEntries(entries);
  }
}

function Label({ entry }: { entry: LibraryEntry }): JSX.Element {
  const what = isFileEntry(entry)
    ? `SHA-256 ${entry.id.slice(0, SHOWN_DIGITS)}…`
    : describeEntry(entry);
  return (
    <div className="entry-label">
      {printable(entry.label)}
      <div className="muted">
        {what} · {ADDED.format(new Date(entry.added))}
      </div>
    </div>
  );
}

export function Entries(): JSX.Element {
  const { entries } = useStore(library);
  const { busy, problems, attempt } = useAttempt();
  const [filter, setFilter] = useState('');
  if (entries.length === 0) {
    return (
      <p>
        Your library is empty. <a href="#analyze">Check a file</a> and choose “Remember this file
        as…” under Details, or import a list of hashes.
      </p>
    );
  }
  const wanted = filter.trim().toLowerCase();
  const isWanted = (entry: LibraryEntry): boolean =>
    refang(entry.label.toLowerCase()).includes(refang(wanted)) || hasHash(entry, wanted);
  const shown = entries.filter(isWanted);
  const action = (verb: string, { label }: LibraryEntry, act: () => Promise<void>): JSX.Element => (
    <RowAction verb={verb} subject={label} disabled={busy} onClick={() => attempt(act)} />
  );
  return (
    <div className="library-entries">
      {(entries.length > WORTH_A_FILTER || !entries.every(isFileEntry) || filter !== '') && (
        <Search label="Filter" hint="Filter by label or hash" value={filter} onChange={setFilter} />
      )}
      <Table
        label="Your library"
        columns={['Label', 'Mark', 'Actions']}
        rows={shown.map((entry) => [
          <Label entry={entry} />,
          <span className="level" data-level={MARK_LOOKS[entry.mark].level}>
            {MARK_LOOKS[entry.mark].name}
          </span>,
          <span className="links">
            {action('Rename', entry, () => rename(entry))}
            {action('Delete', entry, () => remove([entry], `“${printable(entry.label)}”`))}
          </span>,
        ])}
      />
      <div className="actions spaced">
        <button onClick={exportLibrary}>Export the library</button>
        <button disabled={busy} onClick={() => attempt(() => remove(entries, 'the whole library'))}>
          Delete all
        </button>
      </div>
      <div aria-live="polite">
        <Notes notes={problems} />
      </div>
    </div>
  );
}
