import type { JSX, RefObject } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import type { Report } from '../../../report/report.ts';
import { describePlace } from '../analyze/describe-place.ts';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Panel } from '../ui/Panel.tsx';
import { HexView } from './HexView.tsx';
import { StringsView } from './StringsView.tsx';

interface Props {
  file: Blob;
  report: Report;
  /** The hex view is open while there is one. */
  range: ByteRange | null;
  onRange(range: ByteRange | null): void;
  hexRef: RefObject<HTMLDetailsElement | null>;
}

export function BytesPanel({ file, report, range, onRange, hexRef }: Props): JSX.Element {
  const moveTo = (offset: number): void => onRange({ offset, size: 1 });
  return (
    <Panel
      title="Bytes and strings"
      about="Click the picture, or any offset, to see the bytes there. Addresses are shown as text and never as links."
    >
      <details
        ref={hexRef}
        open={range !== null}
        onToggle={({ currentTarget: { open } }) => (open ? (range ?? moveTo(0)) : onRange(null))}
      >
        <summary>Hex view</summary>
        {range && (
          <div className="disclosed">
            <p aria-live="polite">{describePlace(report, range.offset)}</p>
            <HexView file={file} range={range} onMove={moveTo} />
          </div>
        )}
      </details>
      <Disclosure title="Strings">
        <StringsView file={file} here={range?.offset} />
      </Disclosure>
    </Panel>
  );
}
