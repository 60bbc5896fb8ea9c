import { proxy } from 'comlink';
import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../common/errors.ts';
import { formatPercent } from '../../../common/format.ts';
import type { LabProgress } from '../../../lab/result.ts';
import type { SaltedAnswer, SaltedView, SaltingDemo } from '../../../lab/synthetic/salting-demo.ts';
import { PictureCanvas } from '../analyze/PictureCanvas.tsx';
import { networks, startLabWorker, type LabHandle } from '../../state/lab-worker.ts';
import { Bar } from '../ui/Bar.tsx';
import { Notes } from '../ui/Notes.tsx';

type Demo = Omit<SaltingDemo, 'mix'> & { worker: LabHandle };

/** The trained demonstration; until then the share that is done, or what went wrong. */
function useDemo(): Demo | number | string {
  const [demo, setDemo] = useState<Demo | number | string>(0);
  useEffect(() => {
    const controller = new AbortController();
    const onProgress = proxy(({ done }: LabProgress) =>
      setDemo((last) => (typeof last === 'number' ? done : last)),
    );
    startLabWorker(controller.signal)
      .then(async (worker) => ({
        worker,
        ...(await worker.call(async (api) => api.trainDemo(await networks(), onProgress))),
      }))
      .catch(messageOf)
      .then((trained) => controller.signal.aborted || setDemo(trained));
    return () => controller.abort();
  }, []);
  return demo;
}

function Answer({
  title,
  view,
  labels,
}: {
  title: string;
  view: SaltedView;
  labels: string[];
}): JSX.Element {
  const ranked = labels
    .map((label, i) => ({ label, score: view.scores[i] }))
    .sort((a, b) => b.score - a.score);
  return (
    <div>
      <h2>{title}</h2>
      <PictureCanvas picture={view.picture} />
      {ranked.slice(0, 2).map(({ label, score }) => (
        <p key={label}>
          {label} {formatPercent(score)}
          <Bar share={score} />
        </p>
      ))}
    </div>
  );
}

function Slider({ demo: { worker, labels, own, donor } }: { demo: Demo }): JSX.Element {
  const [percent, setPercent] = useState(0);
  const [shown, setShown] = useState<{ percent: number; answer: SaltedAnswer | string } | null>(
    null,
  );
  // One mix at a time, always towards the slider's latest place, so that a drag queues nothing.
  const [asked, setAsked] = useState(0);
  if (shown?.percent === asked && percent !== asked) setAsked(percent);
  useEffect(() => {
    void worker
      .call((api) => api.mix(asked / 100))
      .catch(messageOf)
      .then((answer) => setShown({ percent: asked, answer }));
  }, [worker, asked]);
  const answer = shown?.answer;
  return (
    <div className="salting">
      <label>
        <strong>{percent}%</strong> of {donor} mixed into {own}
        <input
          type="range"
          min={0}
          max={100}
          step={5}
          value={percent}
          onChange={(event) => setPercent(event.target.valueAsNumber)}
        />
      </label>
      {typeof answer === 'string' && <Notes notes={[answer]} />}
      {typeof answer === 'object' && (
        <div className="pair">
          <Answer title="Plain picture" view={answer.headImage} labels={labels} />
          <Answer title="Histogram hash" view={answer.histogramHash} labels={labels} />
        </div>
      )}
    </div>
  );
}

export function SaltingSlider(): JSX.Element {
  const demo = useDemo();
  if (typeof demo === 'string') return <Notes notes={[demo]} />;
  if (typeof demo === 'object') return <Slider demo={demo} />;
  return (
    <p>
      Training a small model on synthetic families…{' '}
      <progress aria-label="Training" value={demo || undefined} />
    </p>
  );
}
