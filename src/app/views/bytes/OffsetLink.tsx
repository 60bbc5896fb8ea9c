// A link to a place in the open file.
import { useContext, type JSX } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';
import { formatHex } from '../../../common/format.ts';
import { FocusContext, holds } from './focus.ts';

/** An offset that opens the hex view there, and is marked while the hex view points inside it. */
export function OffsetLink({ offset, size }: ByteRange): JSX.Element {
  const focus = useContext(FocusContext);
  if (size === 0) return <span className="muted">none</span>;
  if (focus && offset >= focus.size)
    return <span className="muted">{formatHex(offset)}, past the end</span>;
  return (
    <button
      className="link offset"
      aria-current={holds({ offset, size }, focus?.range?.offset)}
      onClick={() => focus?.show({ offset, size })}
    >
      {formatHex(offset)}
    </button>
  );
}
