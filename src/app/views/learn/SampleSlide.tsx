// A step that follows one of the sample programs, and the ways to show it.
import { useState, type JSX } from 'react';
import { printable } from '../../../common/printable.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { useStore } from '../../state/store.ts';
import { FamilyMap } from '../pictures/FamilyPanel.tsx';
import { HexView } from '../bytes/HexView.tsx';
import { Choice } from '../ui/fields.tsx';
import { tourMemory } from './position.ts';
import { Slide, type SlideText } from './Slide.tsx';
import { useSamples } from './use-samples.ts';
import { useScan } from './use-scan.ts';

interface Subject {
  file: Blob;
  report: Report;
  pictures: Pictures;
}

export function Bytes({ file }: Subject): JSX.Element {
  const [range, setRange] = useState({ offset: 0, size: 2 });
  return <HexView file={file} range={range} onMove={(offset) => setRange({ offset, size: 1 })} />;
}

export function Network({ report, pictures }: Subject): JSX.Element {
  const { family } = report;
  const map = family?.evidence?.activationMap;
  return (
    <div className="network">
      {family?.model && (
        <p className="notice">
          This answer comes from your own model “{printable(family.model)}”, which is in use instead
          of the built-in model.
        </p>
      )}
      <p>{printable(family?.reason ?? 'The networks are analyzing the pictures…')}</p>
      {map && <FamilyMap report={report} pictures={pictures} map={map} />}
    </div>
  );
}

type Props = SlideText & { isWide?: boolean; Show(subject: Subject): JSX.Element };

export function SampleSlide({ Show, ...slide }: Props): JSX.Element {
  const { files = [], problem } = useSamples();
  const programs = files.filter(({ id }) => id !== 'invoice');
  const { sampleId } = useStore(tourMemory);
  const picked = programs.find(({ id }) => id === sampleId)?.picked;
  const scanned = useScan(picked);
  const choice = (
    <div className="settings">
      <Choice
        label="Follow this sample"
        value={sampleId}
        options={programs.map(({ id, title }) => [id, title])}
        onChange={(id) => tourMemory.update({ sampleId: id })}
      />
    </div>
  );
  return (
    <Slide {...slide} controls={choice}>
      {picked && scanned?.pictures ? (
        <Show file={picked.file} report={scanned.report} pictures={scanned.pictures} />
      ) : (
        <p>{problem ?? scanned?.report.error ?? 'Reading the sample…'}</p>
      )}
    </Slide>
  );
}
