// Reads `.bytes` hex dumps back into bytes.
import { magic, startsWith } from '../../bytes/bytes.ts';
import { InputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';

const ADDRESS_DIGITS = { least: 8, most: 16 };
const BYTES_A_LINE = 16;
/** A byte takes two digits and a space. */
const CHARACTERS_A_BYTE = 3;
const BYTE_ORDER_MARK = magic('\xef\xbb\xbf');
const [UNKNOWN, SPACE, LINE_END, OTHER] = [16, 17, 18, 19];

/** A character's value as a hex digit, or else its role. */
const ROLES = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[\da-f]/i.test(character)) return parseInt(character, 16);
  if (' \t\r'.includes(character)) return SPACE;
  return { '?': UNKNOWN, '\n': LINE_END }[character] ?? OTHER;
});

export function startsLikeHexDump(start: Uint8Array): boolean {
  return /^\s*[\da-f]{8,16}[ \t]+([\da-f]{2}|\?\?)\s/i.test(new TextDecoder().decode(start));
}

/**
 * A `.bytes` file of Microsoft's malware challenge: on each line an address and up to 16 bytes.
 * `??` marks a byte that the disassembler could not read, and becomes 0.
 */
export function readHexDump(text: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(Math.ceil(text.length / CHARACTERS_A_BYTE));
  let [size, known, line, words] = [0, 0, 1, 0];
  const roleAt = (at: number): number => (at < text.length ? ROLES[text[at]] : LINE_END);
  const refuse = (): never => {
    throw new InputError(
      `Line ${formatCount(line)} of this hex dump is not valid. Each line needs an address and up to ${BYTES_A_LINE} bytes.`,
    );
  };
  let at = startsWith(text, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  while (at < text.length) {
    const start = at;
    let unknown = 0;
    for (; roleAt(at) <= UNKNOWN; at++) if (roleAt(at) === UNKNOWN) unknown++;
    const length = at - start;
    if (length > 0 && words++ === 0) {
      if (unknown > 0 || length < ADDRESS_DIGITS.least || length > ADDRESS_DIGITS.most) refuse();
    } else if (length > 0) {
      if (length !== 2 || unknown === 1 || words > 1 + BYTES_A_LINE) refuse();
      bytes[size++] = unknown ? 0 : 16 * roleAt(start) + roleAt(start + 1);
      if (!unknown) known++;
    }
    const separator = roleAt(at++);
    if (separator === OTHER) refuse();
    if (separator === LINE_END) [line, words] = [line + 1, 0];
  }
  if (known === 0) throw new InputError('This hex dump contains no readable bytes.');
  return bytes.subarray(0, size);
}
