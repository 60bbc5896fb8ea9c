import type { JSX } from 'react';
import { formatDuration } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { useStore } from '../../state/store.ts';
import { Notes } from '../ui/Notes.tsx';
import { Panel } from '../ui/Panel.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { HeaderSetup } from './HeaderSetup.tsx';
import { ImageSetup } from './ImageSetup.tsx';
import { cancelLab, lab } from '../../state/lab.ts';
import { openLabFiles, openSamples, openTable } from '../../state/open-data.ts';
import { PlotView } from './PlotView.tsx';
import { Results } from './Results.tsx';
import { Storage } from './Storage.tsx';

const SOURCES: [string, string, () => void][] = [
  [
    'A folder of samples',
    'One subfolder for each family: programs, byte-image PNGs or .bytes dumps.',
    () => pickFiles('folder', openLabFiles),
  ],
  [
    'A zip or a table',
    'A zip of such a folder, or a CSV of PE headers with a label column.',
    () => pickFiles('files', openLabFiles),
  ],
  [
    'Synthetic families',
    'Generated and harmless. For trying the picture experiments.',
    () => openSamples('Synthetic families', null),
  ],
  [
    'Synthetic headers',
    'A made-up table. For trying header detection.',
    () => openTable('Synthetic headers', null),
  ],
];

function Running(): JSX.Element | null {
  const { progress } = useStore(lab);
  if (!progress) return null;
  const { stage, done, secondsLeft, curve } = progress;
  return (
    <Panel title="Working" about="You can use the other views meanwhile. Closing the tab stops it.">
      <p className="progress actions">
        <progress aria-label="Lab" value={done || undefined} />
        <span>
          {printable(stage)}
          {secondsLeft !== null && `, about ${formatDuration(secondsLeft)} left`}
        </span>
        <button onClick={cancelLab}>Cancel</button>
      </p>
      {curve && <PlotView plot={curve} savable={false} />}
    </Panel>
  );
}

export function LabView(): JSX.Element {
  const { data, progress, outcome, problem } = useStore(lab);
  const contents = data?.contents;
  return (
    <>
      <div className="prose">
        <h1>The Lab</h1>
        <p className="lead">
          Run the three papers’ experiments on your own labelled data, and teach Bytelens your own
          families. Nothing is uploaded.
        </p>
      </div>
      <Panel
        title="Data"
        about={
          data ? `In use: ${printable(data.name)}` : 'Choose it here, or drop it on this page.'
        }
      >
        <div className="choices wide">
          {SOURCES.map(([name, about, open]) => (
            <button key={name} disabled={progress !== null} onClick={open}>
              <strong>{name}</strong> <span className="muted">{about}</span>
            </button>
          ))}
        </div>
      </Panel>
      {contents && 'table' in contents && <HeaderSetup key={data.id} summary={contents.table} />}
      {contents && 'samples' in contents && <ImageSetup key={data.id} survey={contents.samples} />}
      <div role="alert">{problem && <Notes notes={[problem]} />}</div>
      <Running />
      {outcome && (
        <Results
          key={outcome.id}
          outcome={outcome}
          dataName={outcome.of?.name ?? ''}
          earlier={outcome.of !== data}
        />
      )}
      <Storage />
    </>
  );
}
