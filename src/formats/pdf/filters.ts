// Undoes the filters of a PDF stream (ISO 32000, 7.4). Those for pictures are not needed.
import { asText } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { inflateZlib } from '../document/inflate.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { fromHex } from './syntax.ts';

export type Parameter = (name: string, usual: number) => number;
type Filter = (bytes: Uint8Array, survey: DocumentSurvey, parameter: Parameter) => Uint8Array;

/** Bytes that grow, within the budget. */
class Output {
  bytes = new Uint8Array(256);
  length = 0;

  constructor(private readonly survey: DocumentSurvey) {}

  push(byte: number): void {
    if (this.length === this.bytes.length) {
      this.survey.admit(this.length, 2 * this.length);
      const larger = new Uint8Array(2 * this.length);
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes[this.length++] = byte;
  }

  done(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

const ascii85: Filter = (bytes, survey) => {
  const out = new Output(survey);
  const [text] = asText(bytes)
    .replace(/^\s*<~/, '')
    .split('~', 1);
  for (const [group] of text.replace(/[^!-uz]+/g, '').matchAll(/z|[!-u]{2,5}/g)) {
    const digits = group === 'z' ? '!!!!!' : group;
    const value = [...digits.padEnd(5, 'u')].reduce((sum, d) => sum * 85 + d.charCodeAt(0) - 33, 0);
    for (let i = 1; i < digits.length; i++) out.push(value >>> (32 - 8 * i));
  }
  return out.done();
};

const runLength: Filter = (bytes, survey) => {
  const out = new Output(survey);
  for (let at = 0; at < bytes.length && bytes[at] !== 128;) {
    const count = bytes[at++];
    if (count < 128) for (let i = 0; i <= count; i++) out.push(bytes[at++]);
    else for (let i = 0, byte = bytes[at++]; i < 257 - count; i++) out.push(byte);
  }
  return out.done();
};

/** Each entry of the table is a stretch of the output, one byte longer than an earlier code's. */
const lzw: Filter = (bytes, survey, parameter) => {
  const [CLEAR, FINISH, FIRST_ENTRY, MAX_ENTRIES] = [256, 257, 258, 4096];
  const [out, early] = [new Output(survey), parameter('EarlyChange', 1)];
  let starts: number[] = [];
  let [held, bits] = [0, 0];
  for (const byte of bytes) {
    [held, bits] = [((held << 8) | byte) & 0xffffff, bits + 8];
    const width = Math.min(12, 32 - Math.clz32(FIRST_ENTRY + starts.length - 1 + early));
    if (bits < width) continue;
    const code = (held >> (bits -= width)) & ((1 << width) - 1);
    if (code === FINISH) break;
    if (code === CLEAR) {
      starts = [];
      continue;
    }
    if (starts.length < MAX_ENTRIES) starts.push(out.length);
    if (code < CLEAR) out.push(code);
    else {
      const [from, last] = [starts[code - FIRST_ENTRY], starts[code - FIRST_ENTRY + 1]];
      if (last === undefined) throw new DamageError('bad-compression');
      for (let at = from; at <= last; at++) out.push(out.bytes[at]);
    }
  }
  return out.done();
};

function paeth(left: number, up: number, corner: number): number {
  const [a, b, c] = [up - corner, left - corner, left + up - 2 * corner].map(Math.abs);
  return a <= b && a <= c ? left : b <= c ? up : corner;
}

/** PNG's predictors name their kind before each row. TIFF's is always the byte to the left. */
function withoutPrediction(bytes: Uint8Array, parameter: Parameter): Uint8Array {
  const predictor = parameter('Predictor', 1);
  if (predictor < 2) return bytes;
  const bits = parameter('Colors', 1) * parameter('BitsPerComponent', 8);
  const [step, width] = [bits, bits * parameter('Columns', 1)].map((n) => Math.ceil(n / 8));
  if (!(width >= 1 && step >= 1)) throw new DamageError('bad-compression');
  const out = new Uint8Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length;) {
    const kind = predictor === 2 ? 1 : bytes[at++];
    for (let x = 0; x < width && at < bytes.length; x++, length++) {
      const [left, up] = [x < step ? 0 : out[length - step], out[length - width] ?? 0];
      const corner = x < step ? 0 : (out[length - width - step] ?? 0);
      const guess = kind === 4 ? paeth(left, up, corner) : [0, left, up, (left + up) >> 1][kind];
      out[length] = bytes[at++] + guess;
    }
  }
  return out.subarray(0, length);
}

const predicted =
  (filter: Filter): Filter =>
  (bytes, survey, parameter) =>
    withoutPrediction(filter(bytes, survey, parameter), parameter);

const FILTERS: [names: string[], filter: Filter][] = [
  [['FlateDecode', 'Fl'], predicted(inflateZlib)],
  [['LZWDecode', 'LZW'], predicted(lzw)],
  [['ASCIIHexDecode', 'AHx'], (bytes) => fromHex(asText(bytes).split('>', 1)[0])],
  [['ASCII85Decode', 'A85'], ascii85],
  [['RunLengthDecode', 'RL'], runLength],
  [['Crypt'], (bytes) => bytes],
];

export function filterNamed(name: unknown): Filter {
  const found = FILTERS.find(([names]) => names.includes(name as string));
  if (!found) throw new DamageError('unknown-encoding');
  return found[1];
}
