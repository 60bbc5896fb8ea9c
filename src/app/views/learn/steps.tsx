import { useState, type JSX } from 'react';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { FamilyMap } from '../analyze/FamilyPanel.tsx';
import { FileMap } from '../analyze/FileMap.tsx';
import { Figures } from '../analyze/PicturesPanel.tsx';
import { VerdictPanel } from '../analyze/VerdictPanel.tsx';
import { HexView } from '../bytes/HexView.tsx';
import { SaltingSlider } from './SaltingSlider.tsx';

export interface Subject {
  file: Blob;
  report: Report;
  pictures: Pictures;
}

interface Step {
  name: string;
  title: string;
  text: string[];
  Show(subject: Subject): JSX.Element;
}

function Bytes({ file }: Subject): JSX.Element {
  const [range, setRange] = useState({ offset: 0, size: 2 });
  return <HexView file={file} range={range} onMove={(offset) => setRange({ offset, size: 1 })} />;
}

function Network({ report, pictures }: Subject): JSX.Element {
  const map = report.family?.evidence?.activationMap;
  return (
    <>
      {map && <FamilyMap report={report} pictures={pictures} map={map} />}
      <p className="lead">{report.family?.reason ?? 'The networks are looking…'}</p>
    </>
  );
}

export const STEPS: Step[] = [
  {
    name: 'Bytes',
    title: 'A file is a row of numbers',
    text: [
      'Each is a byte, from 0 to 255. Every Windows program starts with the same two, which spell “MZ”.',
      'Then comes its header: a form that tells Windows how to load it. Bytelens only reads. Nothing is run.',
    ],
    Show: Bytes,
  },
  {
    name: 'Picture',
    title: 'Each byte becomes a pixel',
    text: [
      '0 is black and 255 is white. Code looks like gravel, text like grey cloth, and compressed data like the snow on an old television.',
      'Programs made from the same parts have the same bands.',
    ],
    Show: ({ report, pictures }) => (
      <FileMap report={report} pictures={pictures} kind="byteImage" />
    ),
  },
  {
    name: 'Hash',
    title: 'Count the bytes, and forget their order',
    text: [
      'Each row shows how often every value turns up in one part of the file: 0 on the left, 255 on the right.',
      'Shifting or shuffling nearby bytes scrambles the picture, but hardly changes this histogram hash.',
    ],
    Show: ({ report, pictures }) => (
      <FileMap report={report} pictures={pictures} kind="histogramHash" />
    ),
  },
  {
    name: 'Texture',
    title: 'A few numbers describe the grain',
    text: [
      'Tamura’s coarseness, contrast and directionality were designed to match how people see a texture.',
      'They are quick and easy to explain, but three numbers cannot tell many families apart.',
    ],
    Show: ({ report }) => <Figures report={report} />,
  },
  {
    name: 'Network',
    title: 'Image networks look for a family',
    text: [
      'Networks built for photographs turn the pictures into hundreds of numbers, which are compared with those of known malware. Orange shows where one of them looked.',
      'Traits of the header get a vote too. When nothing is close, the honest answer is “none”.',
    ],
    Show: Network,
  },
  {
    name: 'Verdict',
    title: 'The verdict comes from the header',
    text: [
      'A small network compares the header with those of malware and of ordinary programs.',
      'It can be wrong both ways: every sample in this tour is harmless. That is why each verdict says how often it errs.',
    ],
    Show: ({ report }) => <VerdictPanel report={report} />,
  },
  {
    name: 'Salting',
    title: 'What if two files are mixed?',
    text: [
      'Malware can be padded with pieces of other programs to confuse a network. This is called salting.',
      'Move the slider. Neither picture always wins, and a mixture can even be taken for a third family. These families are synthetic.',
    ],
    Show: SaltingSlider,
  },
];
