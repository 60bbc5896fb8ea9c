// A file's pictures, entropy and texture.
import { useState, type JSX } from 'react';
import type { Entropy } from '../../../features/byte-statistics.ts';
import { depthOf, geometryOf, type Geometry } from '../../../features/geometry.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Report } from '../../../report/report.ts';
import { Bar } from '../ui/Bar.tsx';
import { Panel } from '../ui/Panel.tsx';
import { PICTURE_NAMES } from './describe-place.ts';
import { FileMap } from './FileMap.tsx';
import { PictureCanvas } from './PictureCanvas.tsx';

const MAX_ENTROPY = 8;

const CAPTIONS: Record<keyof Pictures, string> = {
  byteImage:
    'This picture shows the whole file. Each byte is a shade of grey, from black (0) to white (255).',
  headImage: 'This picture shows the start of the file at full size, with one pixel for each byte.',
  histogramHash:
    'Each row shows which byte values, from 0 to 255, are common in one part of the file. The picture is brightened so that you can see it.',
};

function EntropyStrip({
  entropy,
  geometry,
}: {
  entropy: Entropy;
  geometry: Geometry;
}): JSX.Element {
  const depth = (window: number): number => depthOf(geometry, window * entropy.windowBytes);
  const steps = entropy.profile.map((bits, i) => `H${MAX_ENTROPY - bits}V${depth(i + 1)}`);
  return (
    <div className="entropy-strip">
      <svg
        viewBox={`0 0 ${MAX_ENTROPY} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Entropy along the file"
      >
        <path d={`M${MAX_ENTROPY} 0${steps.join('')}H${MAX_ENTROPY}Z`} />
      </svg>
    </div>
  );
}

export function Figures({ report: { texture, entropy } }: { report: Report }): JSX.Element {
  const figures: [string, number | undefined, number, string][] = [
    [
      'Entropy',
      entropy?.overall,
      MAX_ENTROPY,
      'How random the bytes are. A value near 8 means compressed or encrypted data.',
    ],
    ['Coarseness', texture?.coarseness, 32, 'How large the patterns are, in pixels.'],
    ['Contrast', texture?.contrast, 127.5, 'How much the light and dark areas differ.'],
    ['Directionality', texture?.directionality, 1, 'How strongly the lines run in one direction.'],
  ];
  return (
    <ul className="figures">
      {figures.map(([name, value = 0, max, meaning]) => (
        <li key={name}>
          <strong>{name}</strong> <span className="number">{value.toFixed(2)}</span>
          <Bar share={value / max} />
          <span className="muted">{meaning}</span>
        </li>
      ))}
    </ul>
  );
}

export function PicturesPanel({
  report,
  pictures,
}: {
  report: Report;
  pictures: Pictures;
}): JSX.Element {
  const [kind, setKind] = useState<keyof Pictures>('byteImage');
  const geometry = geometryOf(kind, report.file.size);
  return (
    <Panel
      title="The file as a picture"
      about="Code, text, images and compressed data each have their own texture, and related programs look alike."
    >
      <div className="picture-layout">
        <FileMap
          report={report}
          pictures={pictures}
          kind={kind}
          aside={report.entropy && <EntropyStrip entropy={report.entropy} geometry={geometry} />}
        />
        <div>
          <div className="thumbnails" role="group" aria-label="Picture">
            {(Object.keys(PICTURE_NAMES) as (keyof Pictures)[]).map((option) => (
              <button key={option} aria-pressed={option === kind} onClick={() => setKind(option)}>
                <PictureCanvas picture={pictures[option]} kind={option} />
                {PICTURE_NAMES[option]}
              </button>
            ))}
          </div>
          <p className="muted caption">{CAPTIONS[kind]} The blue strip shows the entropy.</p>
          <Figures report={report} />
        </div>
      </div>
    </Panel>
  );
}
