// Counts a stream's printable strings, their characters, and how many hold each pattern.
// A scanner of its own, because the model needs exactly EMBER's strings: ASCII only, with 0x7F.
import { viewOf } from '../../bytes/bytes.ts';
import { ALPHABET_BITS, Automaton } from './automaton.ts';
import { PATTERN_NAMES, PATTERNS, WALLET } from './string-patterns.ts';

const MIN_LENGTH = 5;
const PRINTABLES = 96;

const COLUMNS = Object.keys(PATTERNS).map((name) => PATTERN_NAMES.indexOf(name));
const WALLET_COLUMN = PATTERN_NAMES.indexOf(WALLET.name);
const WALLET_END = 1 << (WALLET.length - 1);
/** Bit n is set if the character may be the nth of a wallet's address. */
const WALLET_PLACES = Int32Array.from({ length: 1 << ALPHABET_BITS }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return (WALLET.digit.test(character) ? 2 * WALLET_END - 2 : 0) | +WALLET.first.test(character);
});

let shared: Automaton | undefined;
const automaton = (): Automaton => (shared ??= new Automaton(Object.values(PATTERNS)));

function isPrintable(byte: number): boolean {
  return byte >= 0x20 && byte <= 0x7f;
}

/** The top bit of each of a word's four bytes that is printable. */
function printableBits(word: number): number {
  return ((word << 1) | (word << 2)) & ~word & 0x8080_8080;
}

/** Where the next string starts, or `end`. Most bytes are in none, so it takes four at a step. */
function nextString(view: DataView, from: number, end: number): number {
  let at = from;
  if (at + 8 <= end) {
    for (let here = printableBits(view.getInt32(at, true)); at + 8 <= end; at = (at + 4) | 0) {
      const next = printableBits(view.getInt32((at + 4) | 0, true));
      const starts =
        here &
        ((here >>> 8) | (next << 24)) &
        ((here >>> 16) | (next << 16)) &
        ((here >>> 24) | (next << 8)) &
        next;
      if (starts !== 0) return at + ((31 - Math.clz32(starts & -starts)) >> 3);
      here = next;
    }
  }
  for (let run = 0; at < end; at++) {
    run = isPrintable(view.getUint8(at)) ? run + 1 : 0;
    if (run === MIN_LENGTH) return at + 1 - MIN_LENGTH;
  }
  return end;
}

export class StringCounts {
  count = 0;
  readonly characters = new Float64Array(PRINTABLES);
  /** Complete once the last string has been closed. */
  readonly patterns = new Float64Array(PATTERN_NAMES.length);
  /** The number of the last string that held each pattern, as a string counts only once. */
  private readonly lastHolder = new Float64Array(PATTERN_NAMES.length);
  /** The automaton's state inside a string, and 0 outside. */
  private state = 0;
  /** Bit n is set if the last n + 1 characters could open a wallet's address. */
  private wallet = 0;
  /** Printable bytes at the end of the last piece, too few for a string so far. */
  private pending: number[] = [];

  update(piece: Uint8Array): void {
    let at = this.resume(piece);
    const view = viewOf(piece);
    const end = piece.length;
    while (at < end) {
      this.close();
      const start = nextString(view, at, end);
      if (start === end) {
        let tail = end;
        while (tail > at && isPrintable(piece[tail - 1])) tail--;
        this.pending = [...piece.subarray(tail)];
        return;
      }
      this.open();
      at = this.read(piece, start);
    }
  }

  /** Ends the open string, if there is one. */
  close(): void {
    if (this.state !== 0) this.step(this.state, 0);
    this.state = 0;
  }

  /** Carries on what the last piece left open. Returns how many bytes that took. */
  private resume(piece: Uint8Array): number {
    if (this.state !== 0) return this.read(piece, 0);
    let at = 0;
    while (this.pending.length < MIN_LENGTH && at < piece.length && isPrintable(piece[at])) {
      this.pending.push(piece[at++]);
    }
    if (this.pending.length < MIN_LENGTH) {
      if (at < piece.length) this.pending = [];
      return at;
    }
    this.open();
    this.read(Uint8Array.from(this.pending.splice(0)), 0);
    return this.read(piece, at);
  }

  private open(): void {
    this.count++;
    this.wallet = 0;
    this.state = this.step(automaton().start, 0);
  }

  /** Takes printable bytes into the open string. Returns where they end. */
  private read(bytes: Uint8Array, start: number): number {
    const { transitions } = automaton();
    const { characters } = this;
    // Locals, so that a bundle does not look them up for every byte.
    const walletPlaces = WALLET_PLACES;
    const alphabetBits = ALPHABET_BITS;
    let { state, wallet } = this;
    let wallets = 0;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (!isPrintable(byte)) break;
      characters[byte - 0x20]++;
      wallets |= wallet = ((wallet << 1) | 1) & walletPlaces[byte];
      const next = transitions[(state << alphabetBits) | byte];
      state = next > 0 ? next : this.step(state, byte);
    }
    if (wallets & WALLET_END) this.found(WALLET_COLUMN);
    this.state = state;
    this.wallet = wallet;
    return at;
  }

  private step(state: number, byte: number): number {
    const dfa = automaton();
    const next = dfa.transitions[(state << ALPHABET_BITS) | byte] || dfa.learn(state, byte);
    if (next > 0) return next;
    for (const pattern of dfa.matches[-next]) this.found(COLUMNS[pattern]);
    return -next;
  }

  private found(column: number): void {
    if (this.lastHolder[column] !== this.count) this.patterns[column]++;
    this.lastHolder[column] = this.count;
  }
}
