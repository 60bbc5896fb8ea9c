// Functions as buttons, and the chosen one as a listing with its telling lines marked.
import { useCallback, useEffect, useState, type JSX } from 'react';
import type { FunctionListing, Mark, NamedFunction } from '../../../code/result.ts';
import { messageOf } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { printable } from '../../../common/printable.ts';
import { functionName } from '../../../verdict/wording/program-code.ts';
import { quoted } from '../ui/inert.ts';
import { showFirstFlag } from './ListingView.tsx';
import type { ProgramCode } from './use-program-code.ts';

const FIRST_BUTTONS = 6;

type CodeWorker = NonNullable<ProgramCode['worker']>;

function useListing(
  worker: CodeWorker,
  address: number,
  { rule, text }: Mark,
): FunctionListing | string | undefined {
  const [listing, setListing] = useState<FunctionListing | string>();
  useEffect(() => {
    let isCurrent = true;
    void worker
      .call((api) => api.list(address, { rule, text }))
      .catch(messageOf)
      .then((found) => isCurrent && setListing(found));
    return () => void (isCurrent = false);
  }, [worker, address, rule, text]);
  return listing;
}

/** A function on show. `line` is the call by which it was left, and `isOpened` says that a call led here. */
interface Visit {
  address: number;
  line?: number;
  isOpened?: boolean;
}

function Listing({
  listing,
  visit,
  onOpen,
}: {
  listing: FunctionListing;
  visit: Visit;
  onOpen(callee: number, line: number): void;
}): JSX.Element {
  const { address, lines, lineCount } = listing;
  const isDue = visit.address === address;
  const arrive = useCallback(
    (element: HTMLElement | null) => {
      if (!element || !isDue) return;
      const call = element.querySelector<HTMLElement>(`[data-call="${visit.line}"]`);
      if (call) call.scrollIntoView({ block: 'center' });
      else showFirstFlag(element);
      if (call || visit.isOpened) (call ?? element).focus({ preventScroll: true });
    },
    [isDue, visit],
  );
  return (
    <>
      <div
        key={address}
        ref={arrive}
        className="code machine"
        tabIndex={0}
        role="group"
        aria-label={printable(functionName(listing))}
      >
        {lines.map(({ address, label, text, note, callee, isMarked, startsBlock, isAfterGap }) => (
          <div
            key={address}
            data-line={label ?? address.toString(16).toUpperCase()}
            data-flagged={isMarked || undefined}
            data-starts-block={startsBlock || undefined}
            data-after-gap={isAfterGap || undefined}
          >
            <code>
              {callee === undefined ? (
                quoted(text)
              ) : (
                <button
                  className="link"
                  data-call={address}
                  onClick={() => onOpen(callee, address)}
                >
                  {quoted(text)}
                </button>
              )}
              {note && <span data-style="string">{`  ; ${quoted(note)}`}</span>}
            </code>
          </div>
        ))}
      </div>
      {lines.length < lineCount && (
        <p className="muted">
          Of its {formatCount(lineCount)} lines, only the first ones and those near a marked one are
          shown. A dashed line stands for those that are left out.
        </p>
      )}
    </>
  );
}

interface Props {
  worker: CodeWorker;
  functions: NamedFunction[];
  mark: Mark;
}

export function FunctionView({ worker, functions, mark }: Props): JSX.Element {
  /** The chosen function, and then those that were opened from its calls. */
  const [trail, setTrail] = useState<Visit[]>([{ address: functions[0].address }]);
  const visit = trail.at(-1)!;
  const [showsAll, setShowsAll] = useState(false);
  const listing = useListing(worker, visit.address, mark);
  const open = (address: number, line: number): void =>
    setTrail([...trail.with(-1, { ...visit, line }), { address, isOpened: true }]);
  return (
    <div className="function">
      <div className="actions">
        {functions.slice(0, showsAll ? undefined : FIRST_BUTTONS).map((one) => (
          <button
            key={one.address}
            aria-pressed={one.address === trail[0].address}
            onClick={() => setTrail([{ address: one.address }])}
          >
            {printable(functionName(one))}
          </button>
        ))}
        {!showsAll && functions.length > FIRST_BUTTONS && (
          <button className="link" onClick={() => setShowsAll(true)}>
            {formatCount(functions.length - FIRST_BUTTONS)} more
          </button>
        )}
      </div>
      {trail.length > 1 && typeof listing === 'object' && (
        <p>
          It calls {printable(functionName(listing))}.{' '}
          <button className="link" onClick={() => setTrail(trail.slice(0, -1))}>
            Back to the caller
          </button>
        </p>
      )}
      {typeof listing === 'object' ? (
        <Listing listing={listing} visit={visit} onOpen={open} />
      ) : (
        <p className="muted">{quoted(listing ?? 'Reading the function…')}</p>
      )}
    </div>
  );
}
