// A list that grows on request.
import type { JSX, ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { useRemembered } from './use-remembered.ts';

const PAGE_LENGTH = 200;

interface Props<T> {
  /** Tells this list from the others on its screen. */
  label: string;
  /** An array, or what can give its first items without making all of them. */
  items: { length: number; slice(start: 0, end: number): T[] };
  children: (shown: T[]) => ReactNode;
  /** Offered only once every item is shown. */
  atEnd?: ReactNode;
}

/** Shows a long list a page at a time, so that no file can make the page freeze. */
export function Paged<T>({ label, items, children, atEnd }: Props<T>): JSX.Element {
  const [length, setLength] = useRemembered(`length ${label}`, PAGE_LENGTH);
  return (
    <>
      {children(items.slice(0, length))}
      {length < items.length ? (
        <button onClick={() => setLength(length + PAGE_LENGTH)}>
          Show more ({formatCount(items.length - length)} left)
        </button>
      ) : (
        atEnd
      )}
    </>
  );
}
