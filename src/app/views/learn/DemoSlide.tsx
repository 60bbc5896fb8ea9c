// A step that shows the small model of the synthetic families, once it is trained.
import { useEffect, type JSX } from 'react';
import { useStore } from '../../state/store.ts';
import { demoState, endDemo, startDemo, type Demo } from './demo.ts';
import { Slide, type Words } from './Slide.tsx';

function trainAgain(): void {
  endDemo();
  void startDemo();
}

export function DemoSlide({
  Show,
  ...words
}: Words & { Show(props: { demo: Demo }): JSX.Element }): JSX.Element {
  const { done, demo, problem } = useStore(demoState);
  useEffect(() => void startDemo(), []);
  const mark = (
    <p className="banner">
      <strong>Synthetic:</strong> these families were made up in this page. They are no malware, and
      far easier to tell apart than real ones.
    </p>
  );
  return (
    <Slide {...words} controls={mark}>
      {demo && <Show demo={demo} />}
      {problem && (
        <p className="notice" role="alert">
          {problem} <button onClick={trainAgain}>Try again</button>
        </p>
      )}
      {!demo && !problem && (
        <p>
          Training a small model on synthetic families…{' '}
          <progress aria-label="Training" value={done || undefined} />
        </p>
      )}
    </Slide>
  );
}
