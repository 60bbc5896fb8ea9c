// Walks the runs of ASCII and UTF-16 text in binary data, and points out long words and marks.
import { viewOf } from '../../../bytes/bytes.ts';

const END = 0;
const PLAIN = 1;
const DIGIT = 2;
const MARK = 3;
const HIGH_BITS = 0x8080_8080 | 0;
const MIN_WORD_LENGTH = 16;

const KINDS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z\d+/]/i.test(character)) return DIGIT;
  if ('.:\\'.includes(character)) return MARK;
  return isPrintable(code) ? PLAIN : END;
});

/** A stretch of text. Its characters lie `step` bytes apart. */
export interface Run {
  bytes: Uint8Array;
  start: number;
  step: number;
}

export interface RunVisitor {
  /** A word of the digits of base 64, from `run.start` to `end`. */
  onWord(word: Run, end: number): void;
  /** A dot, a colon or a backslash. Returns the place before which no mark is wanted. */
  onMark(run: Run, at: number): number;
}

export function isPrintable(code: number): boolean {
  return code >= 0x20 && code < 0x7f;
}

/** The character at `at`, or 0 where the run has none. */
export function codeAt({ bytes, step }: Run, at: number): number {
  if (at < 0 || at + step > bytes.length || (step === 2 && bytes[at + 1] !== 0)) return 0;
  return bytes[at];
}

/** Adding 0x60 sets the high bit of every byte from 0x20 to 0x7F. */
function isText(word: number): boolean {
  return (((word + 0x6060_6060) | 0) & ~word & HIGH_BITS) === HIGH_BITS;
}

function endOfWord(bytes: Uint8Array, start: number, step: number): number {
  const last = bytes.length - step;
  let at = start;
  if (step === 1) while (at <= last && KINDS[bytes[at]] === DIGIT) at++;
  else while (at <= last && KINDS[bytes[at]] === DIGIT && bytes[at + 1] === 0) at += 2;
  return at;
}

/** Returns where the run around `inside` ends. */
function walk(bytes: Uint8Array, inside: number, step: number, visitor: RunVisitor): number {
  const run = { bytes, start: inside, step };
  while (KINDS[codeAt(run, run.start - step)] !== END) run.start -= step;
  let word = run.start;
  let quietUntil = 0;
  for (let at = run.start; ; at += step) {
    at = endOfWord(bytes, at, step);
    const kind = KINDS[codeAt(run, at)];
    if (at - word >= MIN_WORD_LENGTH * step) visitor.onWord({ bytes, start: word, step }, at);
    if (kind === END) return at;
    if (kind === MARK && at >= quietUntil) quietUntil = visitor.onMark(run, at);
    word = at + step;
  }
}

/** Whether two characters of UTF-16 start at the word's first byte. */
function isWideText(word: number): boolean {
  return (word & 0xff80_ff80) === 0 && isText(word | 0x2000_2000);
}

/** The first word from `start` on that may lie in a run of seven characters or more. */
function nextText(view: DataView, start: number): number {
  const last = view.byteLength - 4;
  for (let at = start; at <= last; at += 4) {
    const word = view.getInt32(at, true);
    // Text in either form has no high bit, and bit 5 or 6 in one of each two bytes.
    const printable = (word | (word << 1)) & 0x4040_4040;
    const pairs = (printable | (printable >> 8)) & 0x0040_0040;
    if (((word & HIGH_BITS) | (pairs ^ 0x0040_0040)) !== 0) continue;
    if (isText(word)) {
      if (at + 2 <= last && isText(view.getInt32(at + 2, true))) return at;
      if (at > 0 && isText(view.getInt32(at - 2, true))) return at;
    } else if (at + 5 <= last && (isWideText(word) || isWideText((word >>> 8) | (word << 24)))) {
      const first = (word & 0xff) === 0 ? at + 1 : at;
      if (isWideText(view.getInt32(first + 4, true))) return at;
    }
  }
  return -1;
}

/** Most bytes are passed four at a time. */
export function visitRuns(bytes: Uint8Array, visitor: RunVisitor): void {
  const view = viewOf(bytes);
  for (let at = nextText(view, 0); at >= 0;) {
    const step = bytes[at] === 0 || bytes[at + 1] === 0 ? 2 : 1;
    const end = walk(bytes, bytes[at] === 0 ? at + 1 : at, step, visitor);
    at = nextText(view, Math.max(at + 4, (end + 3) & ~3));
  }
}
