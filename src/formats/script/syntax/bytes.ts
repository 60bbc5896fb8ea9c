// Carries a script's syntax over to its bytes, for the checks that search those.
import { hasUtf16Mark } from '../../text.ts';
import type { Syntax } from './syntax.ts';

const [SPACE, REPLACEMENT] = [0x20, 0xfffd];

/** Of one UTF-16 unit. A byte that is no UTF-8 was read as one replacement character. */
function utf8Bytes(unit: number): number {
  if (unit < 0x80 || unit === REPLACEMENT) return 1;
  return unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
}

/** The bytes with blanks for comments and messages. Undefined if they do not line up with the text. */
export function bytesOfStatements(
  bytes: Uint8Array,
  { text, statements }: Syntax,
): Uint8Array | undefined {
  if (statements === text) return undefined;
  const isWide = hasUtf16Mark(bytes);
  const blanked = bytes.slice();
  let at = isWide ? 2 : bytes[0] === 0xef && bytes[1] === 0xbb ? 3 : 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    const end = at + (isWide ? 2 : utf8Bytes(unit));
    if (statements.charCodeAt(i) !== unit) while (at < end) blanked[at++] = SPACE;
    at = end;
  }
  return at === bytes.length ? blanked : undefined;
}
