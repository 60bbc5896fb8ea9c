// Addresses and traces, defanged and never as links.
import type { JSX } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Indicator } from '../../../common/indicators/indicator.ts';
import { INDICATOR_NAMES } from '../../../report/indicators.ts';
import { OffsetLink } from '../bytes/OffsetLink.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { quoted } from '../ui/inert.ts';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';

const MAX_SHOWN_AT_ONCE = 12;

/** Unless it `isOpen`, a long table is folded away. */
export function Indicators({
  indicators,
  isOpen,
}: {
  indicators: Indicator[];
  isOpen?: boolean;
}): JSX.Element | null {
  if (indicators.length === 0) return null;
  const table = (
    <div className="wrapping">
      <Table
        label="Indicators"
        columns={['Kind', 'Value', 'Found in']}
        rows={indicators.map(({ kind, value, offset, file }) => [
          INDICATOR_NAMES[kind],
          <code>{quoted(value)}</code>,
          file ?? (offset !== undefined && <OffsetLink offset={offset} size={value.length} />),
        ])}
      />
    </div>
  );
  return (
    <Panel
      title="Addresses and traces"
      about="Addresses are written so that you cannot open them by accident. A file may contain an address and never use it."
    >
      {!isOpen && indicators.length > MAX_SHOWN_AT_ONCE ? (
        <Disclosure title="Indicators" hint={formatCount(indicators.length)}>
          {table}
        </Disclosure>
      ) : (
        table
      )}
    </Panel>
  );
}
