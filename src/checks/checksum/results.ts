// What the comparison of a checksum can give.
interface Compared {
  algorithm: string;
  /** How many of the checksums could have been this file's. */
  count: number;
  /** The name that the checksum is listed under, if that is not the file's own. */
  listedFor?: string;
}

/** The text has no checksum that is clearly this file's and can be compared. */
type Unusable =
  | { code: 'too-long' | 'none-found' | 'not-computed' }
  | { code: 'unsupported'; algorithm: string }
  | { code: 'ambiguous'; hasMatch: boolean }
  | { code: 'not-listed'; name: string };

export type ChecksumResult =
  | ({ status: 'match'; code: 'match' } & Compared)
  | ({ status: 'mismatch'; code: 'mismatch' } & Compared)
  | ({ status: 'unusable' } & Unusable);

export const unusable = (why: Unusable): ChecksumResult => ({ status: 'unusable', ...why });

export function notComparable(algorithm?: string): ChecksumResult {
  if (!algorithm) return unusable({ code: 'none-found' });
  return unusable(
    algorithm === 'SHA-512' ? { code: 'not-computed' } : { code: 'unsupported', algorithm },
  );
}
