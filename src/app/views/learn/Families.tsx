// The synthetic families: the files that were learnt, and the names given to new ones.
import type { JSX } from 'react';
import { formatPercent } from '../../../common/format.ts';
import { useStore } from '../../state/store.ts';
import { PictureCanvas } from '../pictures/PictureCanvas.tsx';
import { Bar } from '../ui/Bar.tsx';
import type { Demo } from './demo.ts';
import { tourMemory } from './position.ts';

function ranked(labels: string[], scores: number[]): { label: string; score: number }[] {
  return labels.map((label, i) => ({ label, score: scores[i] })).sort((a, b) => b.score - a.score);
}

export function TopTwo({ labels, scores }: { labels: string[]; scores: number[] }): JSX.Element[] {
  return ranked(labels, scores)
    .slice(0, 2)
    .map(({ label, score }) => (
      <p key={label}>
        {label} {formatPercent(score)}
        <Bar share={score} />
      </p>
    ));
}

function Family({ demo, label }: { demo: Demo; label: string }): JSX.Element {
  return (
    <div className="family">
      {label}
      <div role="img" aria-label={`The training pictures of ${label}`}>
        {demo.examples[demo.labels.indexOf(label)].map((picture, i) => (
          <PictureCanvas key={i} picture={picture} />
        ))}
      </div>
    </div>
  );
}

export function TrainingPictures({ demo }: { demo: Demo }): JSX.Element {
  return (
    <div className="learnt">
      {demo.labels.map((label) => (
        <Family key={label} demo={demo} label={label} />
      ))}
    </div>
  );
}

export function Predictions({ demo }: { demo: Demo }): JSX.Element {
  const { labels, unseen } = demo;
  const chosen = useStore(tourMemory).newFile;
  const { label: truth, scores } = unseen[chosen];
  const [{ label: name }] = ranked(labels, scores);
  return (
    <div className="named">
      <div className="thumbnails" role="group" aria-label="New files">
        {unseen.map(({ picture }, i) => (
          <button
            key={i}
            aria-pressed={i === chosen}
            onClick={() => tourMemory.update({ newFile: i })}
          >
            <PictureCanvas picture={picture} />
            File {i + 1}
          </button>
        ))}
      </div>
      <div aria-live="polite">
        <h2>Resembles {name}</h2>
        <p>
          {name === truth ? 'Right' : 'Wrong'}: file {chosen + 1} belongs to {truth}.
        </p>
        <TopTwo labels={labels} scores={scores} />
      </div>
      <Family demo={demo} label={name} />
    </div>
  );
}
