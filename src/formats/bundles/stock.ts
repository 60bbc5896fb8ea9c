// What the readers of stock stubs' payloads have in common.
import { endOf, type ByteRange } from '../../bytes/byte-source.ts';
import type { Finding } from '../finding.ts';
import type { Scope } from '../pe/stubs/scope.ts';
import type { StubId } from '../pe/stubs/stub-kind.ts';
import { MAX_PATH_LENGTH, MAX_QUOTE_LENGTH } from './limits.ts';

export const CONTAINER: Finding = { code: 'container' };

/** Such a stub would never use this payload, so it must not stand in for the stub's own. */
export const isOtherStub = ({ stub }: Scope, id: StubId): boolean =>
  stub !== null && stub.id !== id;

/** Only a stock stub does nothing of its own. Any other host is judged as a program too. */
export const containerIfStock = ({ stub }: Scope): Finding[] => (stub ? [CONTAINER] : []);

/** With forward slashes. A long path keeps its end, which says whether the file runs. */
export const childPath = (path: string): string =>
  path.slice(-MAX_PATH_LENGTH).replaceAll('\\', '/');

/** Cuts a text to the length that a report quotes. */
export const shortened = (text: string): string =>
  text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;

/** Ranges that follow one another, with at most that much padding between them, become one. */
export function merged(ranges: ByteRange[], paddingBytes = 0): ByteRange[] {
  const runs: ByteRange[] = [];
  for (const { offset, size } of ranges) {
    const last = runs.at(-1);
    const padding = last ? offset - endOf(last) : -1;
    if (0 <= padding && padding <= paddingBytes) last!.size += padding + size;
    else runs.push({ offset, size });
  }
  return runs;
}
