import { useEffect, useState, type JSX } from 'react';
import { useAnalysis } from '../analyze/use-analysis.ts';
import { Choice } from '../ui/fields.tsx';
import { STEPS } from './steps.tsx';
import { useSamples } from './use-samples.ts';

/** What a presenter's clicker sends. */
const KEY_STEPS: Partial<Record<string, number>> = {
  PageDown: 1,
  ArrowRight: 1,
  PageUp: -1,
  ArrowLeft: -1,
};

export function TourView(): JSX.Element {
  const samples = useSamples();
  const [sampleId, setSampleId] = useState('ordinary');
  const [index, setIndex] = useState(0);
  const picked = samples.find(({ id }) => id === sampleId)?.picked;
  const analysis = useAnalysis(picked);
  const { title, text, Show } = STEPS[index];

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const step = KEY_STEPS[event.key];
      const taken =
        event.defaultPrevented ||
        event.altKey ||
        (event.target as Element).matches('input, select');
      if (!step || taken) return;
      event.preventDefault();
      setIndex((now) => Math.max(0, Math.min(STEPS.length - 1, now + step)));
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  return (
    <>
      <div className="actions steps" role="group" aria-label="Steps">
        {STEPS.map(({ name }, step) => (
          <button key={name} aria-pressed={step === index} onClick={() => setIndex(step)}>
            {step + 1}. {name}
          </button>
        ))}
      </div>
      <div className="tour">
        <div>
          <div className="tour-text" aria-live="polite">
            <h1>{title}</h1>
            {text.map((paragraph) => (
              <p key={paragraph}>{paragraph}</p>
            ))}
          </div>
          <div className="actions spaced">
            <button disabled={index === 0} onClick={() => setIndex(index - 1)}>
              Back
            </button>
            <button
              className="primary"
              disabled={index === STEPS.length - 1}
              onClick={() => setIndex(index + 1)}
            >
              Next
            </button>
          </div>
          {index < STEPS.length - 1 && (
            <div className="settings">
              <Choice
                label="Follow this sample"
                value={sampleId}
                options={samples.map(({ id, title: name }) => [id, name])}
                onChange={setSampleId}
              />
            </div>
          )}
        </div>
        <div>
          {picked && analysis?.pictures ? (
            <Show file={picked.file} report={analysis.report} pictures={analysis.pictures} />
          ) : (
            <p>{analysis?.report.error ?? 'Reading the sample…'}</p>
          )}
        </div>
      </div>
    </>
  );
}
