// The settings of a run on a table of headers.
import type { Remote } from 'comlink';
import { useState, type JSX } from 'react';
import type { LabWorker } from '../../../../workers/lab.ts';
import { MAX_REPEATS } from '../../../common/lab-limits.ts';
import type { HeaderSettings, Method } from '../../../lab/headers/settings.ts';
import type { HeaderPlan, HeaderSummary } from '../../../lab/headers/summary.ts';
import { Check, Checks, WholeNumber } from '../ui/fields.tsx';
import { Panel } from '../ui/Panel.tsx';
import { runLab } from '../../state/lab.ts';
import { RunButton } from './RunButton.tsx';
import { RunFields } from './RunFields.tsx';
import { TableSurvey } from './TableSurvey.tsx';
import { usePlan } from './use-plan.ts';

const planHeaders = (api: Remote<LabWorker>, settings: HeaderSettings): Promise<HeaderPlan> =>
  api.planHeaders(settings);

export function HeaderSetup({ summary }: { summary: HeaderSummary }): JSX.Element {
  const [settings, setSettings] = useState(summary.defaults);
  const set = (change: Partial<HeaderSettings>): void => setSettings({ ...settings, ...change });
  const plan = usePlan(settings, planHeaders);
  return (
    <>
      <TableSurvey
        summary={summary}
        settings={settings}
        set={set}
        plan={typeof plan === 'string' ? null : plan}
      />
      <Panel
        title="Header detection"
        about="This is the experiment from the header paper. It trains on 80% of the rows, and tests on the rest."
      >
        <Checks
          label="Methods"
          value={settings.methods}
          options={Object.entries(summary.names.methods) as [Method, string][]}
          onChange={(chosen) => set({ methods: chosen })}
        />
        <div className="settings wide">
          <RunFields settings={settings} names={summary.names} set={set} />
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
