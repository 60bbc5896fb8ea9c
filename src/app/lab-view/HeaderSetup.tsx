import type { Remote } from 'comlink';
import { useState, type JSX } from 'react';
import type { LabWorker } from '../../../workers/lab.ts';
import { countOf, formatCount } from '../../core/format.ts';
import { MAX_REPEATS, MAX_SEED } from '../../core/lab-limits.ts';
import type { HeaderSettings, Method } from '../../lab/headers/settings.ts';
import type { HeaderPlan, HeaderSummary } from '../../lab/headers/summary.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Check, Checks, Choice, WholeNumber } from '../ui/fields.tsx';
import { Panel } from '../ui/Panel.tsx';
import { Table } from '../ui/Table.tsx';
import { runLab } from './lab.ts';
import { RunButton } from './RunButton.tsx';
import { usePlan } from './use-plan.ts';

interface Props {
  summary: HeaderSummary;
  settings: HeaderSettings;
  set(change: Partial<HeaderSettings>): void;
}

const planHeaders = (api: Remote<LabWorker>, settings: HeaderSettings): Promise<HeaderPlan> =>
  api.planHeaders(settings);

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

export function HeaderSetup({ summary }: { summary: HeaderSummary }): JSX.Element {
  const [settings, setSettings] = useState(summary.defaults);
  const set = (change: Partial<HeaderSettings>): void => setSettings({ ...settings, ...change });
  const plan = usePlan(settings, planHeaders);
  const known = typeof plan === 'string' ? null : plan;
  const { methods, presets, splits } = summary.names;
  return (
    <>
      <Panel
        title="Check the data"
        about="Confirm the label before you run. Names, hashes and time stamps give the answer away, so they are left out."
      >
        <LabelChoice summary={summary} settings={settings} set={set} />
        {known && <PlanFacts plan={known} />}
        <Columns summary={summary} settings={settings} set={set} />
      </Panel>
      <Panel
        title="Header detection"
        about="The header paper's experiment: train on 80% of the rows, and test on the rest."
      >
        <Checks
          label="Methods"
          value={settings.methods}
          options={Object.entries(methods) as [Method, string][]}
          onChange={(chosen) => set({ methods: chosen })}
        />
        <div className="settings">
          <Choice
            label="Preset"
            value={settings.preset}
            options={Object.entries(presets)}
            onChange={(preset) => set({ preset })}
          />
          <Choice
            label="Split"
            value={settings.split}
            options={Object.entries(splits)}
            onChange={(split) => set({ split })}
          />
          <WholeNumber
            label="Seed"
            value={settings.seed}
            min={0}
            max={MAX_SEED}
            onChange={(seed) => set({ seed })}
          />
          <WholeNumber
            label="Repeats"
            value={settings.repeats}
            min={1}
            max={MAX_REPEATS}
            onChange={(repeats) => set({ repeats })}
          />
        </div>
        <p>
          <Check
            value={settings.reproducibleOnly}
            onChange={(reproducibleOnly) => set({ reproducibleOnly })}
          >
            Use only columns that Bytelens can read from a file, so that the model can give a second
            opinion
          </Check>
        </p>
        <RunButton
          plan={plan}
          onRun={() => runLab((api, onProgress) => api.runHeaders(settings, onProgress))}
        />
      </Panel>
    </>
  );
}
