// A picture whose points lead to places in the file.
import {
  useContext,
  useState,
  type JSX,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import {
  depthOf,
  geometryOf,
  offsetAt,
  pointAt,
  type Geometry,
} from '../../../features/geometry.ts';
import type { Pictures } from '../../../features/picture.ts';
import type { Region } from '../../../formats/pe/regions.ts';
import { printable } from '../../../common/printable.ts';
import type { Report } from '../../../report/report.ts';
import { FocusContext } from '../bytes/focus.ts';
import { describePlace, PICTURE_NAMES } from './describe-place.ts';
import { PictureCanvas } from './PictureCanvas.tsx';

/** Shares of the picture's height. */
const MIN_MARKED = 0.004;
const MIN_LABELLED = 0.045;
const KEY_MOVES: Partial<Record<string, [number, number]>> = {
  ArrowUp: [0, -0.01],
  ArrowDown: [0, 0.01],
  ArrowLeft: [-0.01, 0],
  ArrowRight: [0.01, 0],
  PageUp: [0, -0.1],
  PageDown: [0, 0.1],
  Home: [-1, -1],
  End: [1, 1],
};

const percent = (share: number): string => `${share * 100}%`;
const clamp = (share: number): number => Math.max(0, Math.min(1, share));

function RegionMarks({
  regions,
  geometry,
}: {
  regions: Region[];
  geometry: Geometry;
}): JSX.Element {
  return (
    <div className="regions" aria-hidden="true">
      {regions.map(({ name, offset, size }, index) => {
        const top = depthOf(geometry, offset);
        const height = depthOf(geometry, offset + size) - top;
        return (
          height >= MIN_MARKED && (
            <div key={index} style={{ top: percent(top), height: percent(height) }}>
              {height >= MIN_LABELLED && <span>{printable(name)}</span>}
            </div>
          )
        );
      })}
    </div>
  );
}

interface Props {
  report: Report;
  pictures: Pictures;
  kind: keyof Pictures;
  /** Drawn over the picture. */
  overlay?: ReactNode;
  /** Drawn to its left, at the same height. */
  aside?: ReactNode;
}

/** A picture tied to the file: regions are marked, and any point gives its offset and section. */
export function FileMap({ report, pictures, kind, overlay, aside }: Props): JSX.Element {
  const [point, setPoint] = useState<[number, number] | null>(null);
  const focus = useContext(FocusContext);
  const geometry = geometryOf(kind, report.file.size);
  const focused = focus?.range?.offset;
  // Until it is pointed at, the picture marks where the hex view is.
  const marked = point ?? (focused === undefined ? null : pointAt(geometry, focused));
  const [x, y] = marked ?? [0, 0];
  const offset = point || !marked ? offsetAt(geometry, x, y) : (focused ?? 0);
  const showBytes = (): void => {
    focus?.show({ offset: Math.min(offset, report.file.size - 1), size: 1 });
    setPoint(null);
  };
  const place = describePlace(report, offset);

  const onPointer = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const box = currentTarget.getBoundingClientRect();
    setPoint([clamp((clientX - box.left) / box.width), clamp((clientY - box.top) / box.height)]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') showBytes();
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    setPoint([clamp(x + move[0]), clamp(y + move[1])]);
  };

  return (
    <div className="file-map">
      <div className="file-map-row">
        {aside}
        <div className="frame">
          <div
            className="picture"
            role="slider"
            tabIndex={0}
            aria-label={`${PICTURE_NAMES[kind]}: position in the file`}
            aria-orientation="vertical"
            aria-valuemin={0}
            aria-valuemax={geometry.rowBytes * geometry.rowCount}
            aria-valuenow={offset}
            aria-valuetext={place}
            onPointerMove={onPointer}
            onPointerDown={onPointer}
            onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPoint(null)}
            onClick={focus ? showBytes : undefined}
            onKeyDown={onKeyDown}
          >
            <PictureCanvas picture={pictures[kind]} kind={kind} />
            {overlay}
            {marked && <i className="cursor" style={{ left: percent(x), top: percent(y) }} />}
          </div>
          {report.pe && <RegionMarks regions={report.pe.regions} geometry={geometry} />}
        </div>
      </div>
      <p className={marked ? 'place' : 'place muted'}>
        {marked ? place : 'Point at the picture to see which part of the file it shows.'}
      </p>
    </div>
  );
}
