// A page of a file's bytes, with a mark that the keyboard moves.
import {
  useEffect,
  useRef,
  useState,
  useSyncExternalStore,
  type JSX,
  type KeyboardEvent,
} from 'react';
import { blobSource, type ByteRange } from '../../../bytes/byte-source.ts';
import { messageOf } from '../../../common/errors.ts';
import { formatHex } from '../../../common/format.ts';
import { holds } from './focus.ts';

const PAGE_BYTES = 256;
const NARROW = matchMedia('(max-width: 48rem)');

function onWidthChange(listener: () => void): () => void {
  NARROW.addEventListener('change', listener);
  return () => NARROW.removeEventListener('change', listener);
}

const keySteps = (rowBytes: number): Partial<Record<string, number>> => ({
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -rowBytes,
  ArrowDown: rowBytes,
  PageUp: -PAGE_BYTES,
  PageDown: PAGE_BYTES,
});

const hex = (value: number, digits: number): string =>
  formatHex(value).slice(2).padStart(digits, '0');
const character = (byte: number): string =>
  byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '·';

type Page = { start: number; bytes: Uint8Array } | { error: string };

/** Reads only the page on show, so the file's size does not matter. */
function usePage(file: Blob, start: number): Page | null {
  const [page, setPage] = useState<Page | null>(null);
  useEffect(() => {
    let wanted = true;
    blobSource(file)
      .read(start, PAGE_BYTES)
      .then(
        (bytes) => ({ start, bytes }),
        (error) => ({ error: messageOf(error) }),
      )
      .then((read) => wanted && setPage(read));
    return () => void (wanted = false);
  }, [file, start]);
  return page;
}

function GoTo({ size, onGo }: { size: number; onGo(offset: number): void }): JSX.Element {
  const [problem, setProblem] = useState(false);
  const go = ({ key, currentTarget: { value } }: KeyboardEvent<HTMLInputElement>): void => {
    if (key !== 'Enter') return;
    const offset = Number(`0x${value.trim().replace(/^0x|h$/gi, '')}`);
    setProblem(!(offset < size));
    if (offset < size) onGo(offset);
  };
  return (
    <>
      <input
        size={14}
        aria-label="Go to a hexadecimal offset"
        placeholder="Go to 0x…"
        spellCheck={false}
        autoComplete="off"
        onKeyDown={go}
      />
      <span className="problem" aria-live="polite">
        {problem && `Enter a hexadecimal offset up to ${formatHex(size - 1)}.`}
      </span>
    </>
  );
}

interface Props {
  file: Blob;
  range: ByteRange;
  /** Each increase scrolls the marked byte into view and focuses it. */
  visits?: number;
  onMove(offset: number): void;
  /** With Shift held down. */
  onSelect?(range: ByteRange): void;
}

export function HexView({ file, range, visits = 0, onMove, onSelect }: Props): JSX.Element {
  // A selection may end on another page than it starts on.
  const [moving, setMoving] = useState<{ range: ByteRange; end: number }>();
  const cursor = moving?.range === range ? moving.end : range.offset;
  const rowBytes = useSyncExternalStore(onWidthChange, () => (NARROW.matches ? 8 : 16));
  const start = cursor - (cursor % PAGE_BYTES);
  const page = usePage(file, start);
  const grid = useRef<HTMLDivElement>(null);
  const visited = useRef(0);
  useEffect(() => {
    // Not before the bytes are drawn, or there would be no mark to scroll to.
    if (visits === visited.current || !page || 'error' in page || page.start !== start) return;
    visited.current = visits;
    grid.current?.focus({ preventScroll: true });
    grid.current?.querySelector('mark')?.scrollIntoView({ block: 'center' });
  }, [visits, page, start]);
  const moveTo = (wanted: number, isSelecting: boolean): void => {
    const end = Math.max(0, Math.min(file.size - 1, wanted));
    if (!isSelecting || !onSelect) return onMove(end);
    const anchor =
      cursor === range.offset && moving?.range === range
        ? range.offset + range.size - 1
        : range.offset;
    const selected = { offset: Math.min(anchor, end), size: Math.abs(end - anchor) + 1 };
    setMoving({ range: selected, end });
    onSelect(selected);
  };
  const step = (by: number, { shiftKey }: { shiftKey: boolean }): void =>
    moveTo(cursor + by, shiftKey);
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = keySteps(rowBytes)[event.key];
    if (!by) return;
    event.preventDefault();
    step(by, event);
  };
  if (page && 'error' in page) return <p className="notice">{page.error}</p>;

  const cells = (from: number, render: (byte: number) => string): JSX.Element[] =>
    Array.from(page?.bytes.subarray(from, from + rowBytes) ?? [], (byte, i) => {
      const offset = (page?.start ?? 0) + from + i;
      const Cell = holds(range, offset) ? 'mark' : 'span';
      return (
        <Cell key={i} onClick={({ shiftKey }) => moveTo(offset, shiftKey)}>
          {render(byte)}
        </Cell>
      );
    });
  return (
    <>
      <div
        ref={grid}
        className="hex"
        role="group"
        aria-label="Bytes. Use the arrow keys to move."
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        {Array.from({ length: Math.ceil((page?.bytes.length ?? 0) / rowBytes) }, (_, row) => (
          <div key={row}>
            <span className="muted">{hex((page?.start ?? 0) + row * rowBytes, 8)}</span>
            <span className="hex-bytes" data-bytes={rowBytes}>
              {cells(row * rowBytes, (byte) => `${hex(byte, 2)} `)}
            </span>
            <span>{cells(row * rowBytes, character)}</span>
          </div>
        ))}
      </div>
      <div className="actions spaced">
        <button disabled={start === 0} onClick={(event) => step(-PAGE_BYTES, event)}>
          Earlier
        </button>
        <button
          disabled={start + PAGE_BYTES >= file.size}
          onClick={(event) => step(PAGE_BYTES, event)}
        >
          Later
        </button>
        <GoTo size={file.size} onGo={onMove} />
      </div>
    </>
  );
}
