// The hex view and the strings of the open file.
import { useContext, type JSX } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import { countOf } from '../../../common/format.ts';
import type { Report } from '../../../report/report.ts';
import { describePlace } from '../pictures/describe-place.ts';
import { DecodeBar } from '../code/DecodeBar.tsx';
import { Disclosure } from '../ui/Disclosure.tsx';
import { Panel } from '../ui/Panel.tsx';
import { FocusContext } from './focus.ts';
import { HexView } from './HexView.tsx';
import { StringsView } from './StringsView.tsx';

interface Props {
  file: Blob;
  report: Report;
  /** The hex view is open while there is a range. */
  onRange(range: ByteRange | null): void;
}

export function BytesPanel({ file, report, onRange }: Props): JSX.Element {
  const { range = null, visits } = useContext(FocusContext) ?? {};
  const moveTo = (offset: number): void => onRange({ offset, size: 1 });
  return (
    <Panel
      title="Bytes and strings"
      about="Click any offset to see the bytes there. Hold Shift to select several."
    >
      <details
        open={range !== null}
        onToggle={({ currentTarget: { open } }) => (open ? (range ?? moveTo(0)) : onRange(null))}
      >
        <summary>Hex view</summary>
        {range && (
          <div className="disclosed">
            <p aria-live="polite">{describePlace(report, range.offset)}</p>
            <HexView file={file} range={range} visits={visits} onMove={moveTo} onSelect={onRange} />
            <p className="spaced">
              {countOf(Math.min(range.size, file.size - range.offset), 'byte')} selected.{' '}
              <button
                className="link"
                onClick={() => onRange({ ...range, size: file.size - range.offset })}
              >
                Select to the end
              </button>
            </p>
            <DecodeBar
              parent={report.file.name}
              selection={file.slice(range.offset, range.offset + range.size)}
            />
          </div>
        )}
      </details>
      <Disclosure title="Strings">
        <StringsView file={file} here={range?.offset} />
      </Disclosure>
    </Panel>
  );
}
