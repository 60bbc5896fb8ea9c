// Mixes one synthetic file into another, and shows what each picture is then taken for.
import { useEffect, useState, type JSX } from 'react';
import { messageOf } from '../../../common/errors.ts';
import type { SaltedAnswer } from '../../../lab/synthetic/salting-demo.ts';
import { useStore } from '../../state/store.ts';
import { PictureCanvas } from '../pictures/PictureCanvas.tsx';
import { Notes } from '../ui/Notes.tsx';
import type { Demo } from './demo.ts';
import { TopTwo } from './Families.tsx';
import { tourMemory } from './position.ts';

const PICTURES = [
  ['headImage', 'Plain picture'],
  ['histogramHash', 'Histogram hash'],
] as const;

export function SaltingSlider({
  demo: { worker, labels, own, donor },
}: {
  demo: Demo;
}): JSX.Element {
  const percent = useStore(tourMemory).saltPercent;
  const [shown, setShown] = useState<{ percent: number; answer: SaltedAnswer | string } | null>(
    null,
  );
  // One mix at a time, always towards the slider's latest place, so that a drag queues nothing.
  const [asked, setAsked] = useState(percent);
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
          onChange={(event) => tourMemory.update({ saltPercent: event.target.valueAsNumber })}
        />
      </label>
      {typeof answer === 'string' && <Notes notes={[answer]} />}
      {typeof answer === 'object' && (
        <div className="pair">
          {PICTURES.map(([kind, title]) => (
            <div key={kind}>
              <h2>{title}</h2>
              <PictureCanvas picture={answer[kind].picture} kind={kind} />
              <TopTwo labels={labels} scores={answer[kind].scores} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
