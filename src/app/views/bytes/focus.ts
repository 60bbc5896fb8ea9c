// The place in the file that all of a report's views point at.
import { createContext } from 'react';
import type { ByteRange } from '../../../bytes/byte-source.ts';

export interface Focus {
  /** The bytes that the picture, the hex view, the sections and the strings all point at. */
  range: ByteRange | null;
  /** The size of the whole file. */
  size: number;
  /** How often `show` has been called on this screen. */
  visits: number;
  /** Also brings the hex view into sight. */
  show(range: ByteRange): void;
}

/** Null where a picture has no hex view to link to. */
export const FocusContext = createContext<Focus | null>(null);

export function holds({ offset, size }: ByteRange, position: number | undefined): boolean {
  return position !== undefined && offset <= position && position < offset + size;
}
