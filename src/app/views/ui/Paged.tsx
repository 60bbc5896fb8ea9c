import { useState, type JSX, type ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';

const PAGE_LENGTH = 200;

interface Props<T> {
  items: T[];
  children: (shown: T[]) => ReactNode;
}

/** Shows a long list a page at a time, so that no file can make the page freeze. */
export function Paged<T>({ items, children }: Props<T>): JSX.Element {
  const [length, setLength] = useState(PAGE_LENGTH);
  return (
    <>
      {children(items.slice(0, length))}
      {length < items.length && (
        <button onClick={() => setLength(length + PAGE_LENGTH)}>
          Show more ({formatCount(items.length - length)} left)
        </button>
      )}
    </>
  );
}
