// Tests this device: how fast each network is on each engine, and whether the engines agree.
import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../common/errors.ts';
import { describeAgreement, enginePlot } from '../../../lab/plots/engine-plot.ts';
import type { EngineTest } from '../../../models/engine-test.ts';
import { fasterIn, runEngineTest } from '../../state/faster-engines.ts';
import { BACKEND_CHOICES, followMeasurement } from '../../state/models.ts';
import { Store } from '../../state/store.ts';
import { PlotView } from '../lab/PlotView.tsx';
import { Notes } from '../ui/Notes.tsx';
import { Table } from '../ui/Table.tsx';

const METHOD =
  'Measured by Bytelens in one browser. Each time is the median of up to nine runs, after one that warms up.';
const AGREEMENT =
  'The figure in brackets says how alike the two engines’ outputs are (their cosine), and 1 means the same.';

/** Outlives the view, so that coming back does not start the test again. */
const lastTest = new Store<{ test?: EngineTest }>({});

/** The share that is done while a test runs, and then its result or why it has none. */
type State = number | EngineTest | string;

function conclusionOf(test: EngineTest): string {
  if (test.note) return `${test.note} Bytelens uses WebAssembly.`;
  const { detector, family } = fasterIn(test);
  const agreement = test.networks.every(({ agrees }) => agrees)
    ? 'Both engines give the same answers.'
    : 'WebGPU computes some networks wrongly here.';
  return `${agreement} “Automatic” uses ${BACKEND_CHOICES[detector!]} for the header model, and ${BACKEND_CHOICES[family!]} for the image networks.`;
}

function Result({ test }: { test: EngineTest }): JSX.Element {
  const isCompared = test.networks.some(({ cosine }) => cosine !== undefined);
  const caption = isCompared ? `${METHOD} ${AGREEMENT}` : METHOD;
  return (
    <>
      <h2>{conclusionOf(test)}</h2>
      <PlotView plot={enginePlot(test)} caption={caption} />
      <Table
        label="Times"
        columns={['Network', 'WebAssembly (ms)', 'WebGPU (ms)', 'Outputs']}
        rows={test.networks.map((one) => [
          one.title,
          one.wasm.toFixed(1),
          one.webgpu?.toFixed(1) ?? 'not run',
          describeAgreement(one),
        ])}
      />
      <p className="muted">{caption}</p>
    </>
  );
}

export function DeviceView(): JSX.Element {
  const [state, setState] = useState<State>(lastTest.state.test ?? 0);
  const isRunning = typeof state === 'number';
  useEffect(() => {
    if (!isRunning) return;
    const controller = new AbortController();
    const show = (next: State): void => void (controller.signal.aborted || setState(next));
    runEngineTest({ signal: controller.signal, onProgress: show }).then(
      (test) => {
        followMeasurement();
        lastTest.update({ test });
        show(test);
      },
      (error) => show(messageOf(error)),
    );
    return () => controller.abort();
  }, [isRunning]);
  return (
    <div className="prose">
      <h1>Test this device</h1>
      <p className="lead">
        Bytelens runs its five networks on the processor (WebAssembly), and then on the graphics
        card (WebGPU). The results stay on this device.
      </p>
      <p className="actions">
        {isRunning && <progress aria-label="The test" value={state || undefined} />}
        <button onClick={() => setState(isRunning ? 'The test was cancelled.' : 0)}>
          {isRunning ? 'Cancel' : 'Test again'}
        </button>
      </p>
      {isRunning && (
        <p className="muted">
          This takes a few seconds, or some minutes where the graphics card is emulated.
        </p>
      )}
      <div aria-live="polite">
        {typeof state === 'string' && <Notes notes={[state]} />}
        {typeof state === 'object' && <Result test={state} />}
      </div>
    </div>
  );
}
