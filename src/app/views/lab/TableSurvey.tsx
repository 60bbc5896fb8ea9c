// Shows a table's label, columns and unreadable rows before a run.
import type { JSX } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import type { HeaderSettings } from '../../../lab/headers/settings.ts';
import type { HeaderPlan, HeaderSummary } from '../../../lab/headers/summary.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Checks, Choice } from '../ui/fields.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';

interface Props {
  summary: HeaderSummary;
  settings: HeaderSettings;
  set(change: Partial<HeaderSettings>): void;
}

function LabelChoice({ summary: { labels }, settings, set }: Props): JSX.Element {
  const choiceOf = (name: string): (typeof labels)[number] | undefined =>
    labels.find(({ column }) => column === name);
  const values = (choiceOf(settings.label)?.values ?? []).map(
    ({ value, rows }): [string, string] => [value, `${value} (${countOf(rows, 'row')})`],
  );
  return (
    <div className="settings">
      <Choice
        label="Label column"
        value={settings.label}
        options={labels.map(({ column }) => [column, column])}
        onChange={(label) =>
          set({ label, malware: choiceOf(label)?.malware ?? undefined, keep: [], drop: [] })
        }
      />
      <Choice
        label="Value that means malware"
        value={settings.malware ?? ''}
        options={settings.malware === undefined ? [['', 'Choose…'], ...values] : values}
        onChange={(malware) => set({ malware })}
      />
    </div>
  );
}

function Columns({ summary, settings, set }: Props): JSX.Element {
  const columns = summary.columns.filter(({ name, blank }) => !blank && name !== settings.label);
  const inUse = columns.filter(({ name, leftOut }) =>
    leftOut ? settings.keep.includes(name) : !settings.drop.includes(name),
  );
  const use = (names: string[]): void =>
    set({
      keep: columns
        .filter(({ name, leftOut }) => leftOut && names.includes(name))
        .map(({ name }) => name),
      drop: columns
        .filter(({ name, leftOut }) => !leftOut && !names.includes(name))
        .map(({ name }) => name),
    });
  const leftOut = columns.filter((column) => !inUse.includes(column)).map(({ name }) => name);
  return (
    <Disclosure
      title="Columns"
      hint={
        leftOut.length > 0 &&
        `left out: ${leftOut.slice(0, 4).join(', ')}${leftOut.length > 4 ? '…' : ''}`
      }
    >
      <Checks
        label="Learn from"
        value={inUse.map(({ name }) => name)}
        onChange={use}
        options={columns.map(({ name, leftOut: why }) => [name, why ? `${name} (${why})` : name])}
      />
    </Disclosure>
  );
}

function PlanFacts({ plan }: { plan: HeaderPlan }): JSX.Element {
  const { malwareRows, benignRows, columns, duplicates, unreadable } = plan;
  return (
    <>
      <Facts
        facts={[
          ['Classes', `${formatCount(malwareRows)} malware, ${formatCount(benignRows)} benign`],
          ['Columns in use', formatCount(columns.length)],
          ['Duplicates', countOf(duplicates, 'row')],
          ['Unreadable', countOf(unreadable.count, 'row')],
        ]}
      />
      {unreadable.count > 0 && (
        <Disclosure title="The first unreadable rows">
          <Table
            label="Unreadable rows"
            columns={['Line', 'Cause']}
            rows={unreadable.first.map(({ line, reason }) => [line, reason])}
          />
        </Disclosure>
      )}
    </>
  );
}

export function TableSurvey({ plan, ...props }: Props & { plan: HeaderPlan | null }): JSX.Element {
  return (
    <Panel
      title="Check the data"
      about="Confirm the label before you run. Names, hashes and time stamps are left out, because they can reveal the label to the model."
    >
      <LabelChoice {...props} />
      {plan && <PlanFacts plan={plan} />}
      <Columns {...props} />
    </Panel>
  );
}
