// The Lab's page: choose data, set up a run, read its results and keep its model.
import type { JSX } from 'react';
import { PAPERS } from '../../../common/papers.ts';
import { printable } from '../../../common/printable.ts';
import { useStore } from '../../state/store.ts';
import { Panel } from '../ui/Panel.tsx';
import { pickFiles } from '../../browser/pick-files.ts';
import { WorkStatus } from './WorkStatus.tsx';
import { HeaderSetup } from './HeaderSetup.tsx';
import { ImageSetup } from './ImageSetup.tsx';
import { lab } from '../../state/lab.ts';
import {
  openLabFiles,
  openSyntheticFamilies,
  openSyntheticHeaders,
} from '../../state/open-lab-data.ts';
import { Results } from './Results.tsx';
import { Storage } from './Storage.tsx';

const SOURCES: [string, string, () => void][] = [
  [
    'A folder of samples',
    'One subfolder for each family: programs, byte images (PNG or JPEG) or .bytes dumps.',
    () => pickFiles('folder', openLabFiles),
  ],
  [
    'A zip or a table',
    'A zip of such a folder, or a CSV of PE headers with a label column, zipped or not.',
    () => pickFiles('files', openLabFiles),
  ],
  [
    'Synthetic families',
    'Harmless generated files, including some duplicates. Use them to try the picture experiments.',
    openSyntheticFamilies,
  ],
  [
    'Synthetic headers',
    'A table of made-up data. Use it to try header detection.',
    openSyntheticHeaders,
  ],
];

export function LabView(): JSX.Element {
  const { data, step, progress, outcome } = useStore(lab);
  const contents = data?.contents;
  return (
    <>
      <div className="prose">
        <h1>The Lab</h1>
        <p className="lead">
          Run the three papers’ experiments on your own labelled data, and teach Bytelens your own
          families. Nothing is uploaded.
        </p>
        <ul className="papers muted">
          {Object.entries(PAPERS).map(([topic, title]) => (
            <li key={topic}>
              The {topic} paper: <cite>{title}</cite>
            </li>
          ))}
        </ul>
      </div>
      <Panel
        title="Data"
        about={
          data
            ? `In use: ${printable(data.name)}`
            : 'Choose your data here, or drop it on this page.'
        }
      >
        <div className="choices wide">
          {SOURCES.map(([name, about, open]) => (
            <button key={name} disabled={progress !== null} onClick={open}>
              <strong>{name}</strong> <span className="muted">{about}</span>
            </button>
          ))}
        </div>
        {step === 'read' && <WorkStatus />}
      </Panel>
      {contents && 'table' in contents && <HeaderSetup key={data.id} summary={contents.table} />}
      {contents && 'samples' in contents && <ImageSetup key={data.id} survey={contents.samples} />}
      {outcome && <Results key={outcome.id} outcome={outcome} />}
      <Storage />
    </>
  );
}
