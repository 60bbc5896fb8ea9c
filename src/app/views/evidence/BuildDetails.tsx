// What built a program, and when.
import type { JSX } from 'react';
import type { WordedEvidence } from '../../../verdict/wording/evidence.ts';
import { formatHex } from '../../../common/format.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Table } from '../ui/Table.tsx';

export function BuildDetails({ evidence }: { evidence: WordedEvidence }): JSX.Element {
  const { builtWith, buildTime, debug, tls, rich } = evidence;
  return (
    <>
      <Facts
        facts={[
          ...builtWith.map(({ name, role, evidence: why }): [string, string] => [
            role[0].toUpperCase() + role.slice(1),
            `${name}. ${why}`,
          ]),
          ['Build time', buildTime.summary],
          ['Debug path', debug?.path],
          ['Debug entries', debug?.entries.join(', ')],
          ['TLS callbacks', tls && [tls.summary, ...tls.callbacks.map(formatHex)].join(' ')],
        ]}
      />
      {rich && (
        <Disclosure
          title="Rich header"
          hint={rich.checksumMatches ? 'unchanged since linking' : 'changed after linking'}
        >
          <Facts facts={[['Hash', <code>{rich.hash}</code>]]} />
          <Table
            label="Rich header"
            columns={['Tool', 'Build', 'Objects']}
            rows={rich.entries.map(({ product, build, count }) => [product, build, count])}
          />
        </Disclosure>
      )}
    </>
  );
}
