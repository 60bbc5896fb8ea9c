// The panel that lists the built-in rule packs, with their dates and licences.
import type { JSX } from 'react';
import { licenceFile, PACKS_FOLDER } from '../../../checks/rules/packs/pack.ts';
import { formatCount } from '../../../common/format.ts';
import { PACKS_SKIPPED } from '../../../verdict/wording/stages.ts';
import { HAS_PACKS, packs } from '../../state/packs.ts';
import { retryEngine } from '../../state/start.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';

function PackList(): JSX.Element {
  const { list, problem } = useStore(packs);
  if (!HAS_PACKS)
    return <Notes notes={[`${PACKS_SKIPPED['not-applicable']} Your own rules still work.`]} />;
  if (problem) {
    return (
      <>
        <Notes notes={[problem]} />
        <button onClick={() => retryEngine()}>Try again</button>
      </>
    );
  }
  if (list.length === 0) return <p>Loading…</p>;
  return (
    <Table
      label="Rule packs"
      columns={['Pack', 'Date', 'Contains', 'Licence']}
      rows={list.map(({ id, title, date, count, holds, licence }) => [
        title,
        date,
        `${formatCount(count)} ${holds}`,
        <a key={id} href={`${PACKS_FOLDER}/${licenceFile(id)}`} target="_blank" rel="noreferrer">
          {licence}
        </a>,
      ])}
    />
  );
}

export function Packs(): JSX.Element {
  return (
    <Panel
      title="Built-in packs"
      about="The packs contain researchers’ rules for known malware families, and certificates that were used to sign malware. A pack does not cover malware that is newer than its date, and cannot look inside a packed program."
    >
      <PackList />
    </Panel>
  );
}
