// Finds what a text holds in base 64, in hex or as a list of numbers, and decodes it.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { asText } from '../../bytes/bytes.ts';
import { inflateBytes, joinPieces } from '../../bytes/inflate.ts';
import { KIB } from '../../common/sizes.ts';
import { MAX_RUNS } from './limits.ts';
import { reversed } from './unscramble.ts';
import { withoutXor, xorKeysIn } from './xor.ts';

const SNIFFED_CHARACTERS = 256;
/** An encoded run of this length that decodes to nothing known is a file in some cipher. */
const OPAQUE_BYTES = 2 * KIB;
const INFLATE_STEP_BYTES = 4 * KIB;
/** Each of these runs is tried with every key. */
const MAX_KEYED_RUNS = 32;
const ISO_MARK_OFFSET = 0x8001;

/** A run may be wrapped over lines. Its look-behind keeps the search linear. */
const BASE64 = /(?<![\w+/])[A-Za-z\d+/]{24}[A-Za-z\d+/\r\n]*={0,2}/g;
const SHORT_BASE64 =
  /(?<=(?:atob|FromBase64String|b64decode)\(b?["'])[A-Za-z\d+/]{8,23}={0,2}(?=["'])/gi;
const NUMBERS =
  /(?<![\w,])(?:0x)?[\da-f]{1,3}(?:[,*|~!@] ?(?:0x)?[\da-f]{1,3}){15}[\da-fx,*|~!@\s]*/gi;
const PIECE_END = /["'],\s{0,20}["'](?<=[A-Za-z\d+/]{16}["'],\s{0,20}["'])/g;
const SPACED_HEX = /(?<![\w-])(?:[\da-f]{2}[ -]){15}[\da-f -]*/gi;
const SEPARATOR = /[,*|~!@]/;
/** PowerShell takes any start of the option's name, after a dash of any kind or a slash. */
const ENCODED_OPTION =
  /[-/\u2013-\u2015](?:ec|e(?:n(?:c[a-z]{0,11})?)?)["']?[ \t]{1,99}["']?([A-Za-z\d+/]{8,}={0,2})/gi;
/** What a page or a bundle embeds every day. */
const EVERYDAY_DATA =
  /data:(?:image\/(?!svg)|font\/|audio\/|video\/|application\/(?:json|wasm|(?:x-)?font))[^,]{0,60},$|sha\d{3}-$/;
const FILE_START =
  // eslint-disable-next-line no-control-regex
  /^(?:MZ[\x90P\x78\0][\0\x01]|PK\x03\x04|7z\xbc\xaf|Rar!\x1a|MSCF\0|\xd0\xcf\x11\xe0|L\0\0\0\x01\x14\x02|%PDF-|conectix|\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
/** "MZ" and a zip's start, in base 64 written backwards. */
const REVERSED_FILE = /(?:QqVT|QpVT|BDsEU)$/;

const NOT_TEXT = /[^\P{Cc}\t\r\n]|\ufffd/u;
const [NARROW, WIDE] = [new TextDecoder(), new TextDecoder('utf-16le')];

export type Decoded =
  | { kind: 'file'; bytes: Uint8Array }
  /** `isKeyed`: it was under XOR with a key, which no setting or message needs. */
  | { kind: 'text' | 'command'; text: string; isKeyed?: boolean }
  | { kind: 'opaque'; size: number };

/** What is left of the bytes that one file may decode to. Below zero, decoding was cut short. */
export interface Room {
  bytes: number;
}

export function decodeBase64(run: string): Uint8Array {
  const digits = run.replace(/[\r\n=]/g, '');
  // The last group is completed with zeros, as a strict decoder refuses stray bits.
  const whole = fromBase64(digits.padEnd(Math.ceil(digits.length / 4) * 4, 'A'));
  return whole.subarray(0, Math.floor((digits.length * 3) / 4));
}

function decodeRun(run: string): Uint8Array {
  if (SEPARATOR.test(run))
    return Uint8Array.from(
      run.split(SEPARATOR).filter((term) => term.trim()),
      Number,
    );
  if (/^[\da-f\r\n]+$/i.test(run.slice(0, SNIFFED_CHARACTERS))) {
    const digits = run.replace(/[\r\n]/g, '');
    return new Uint8Array(digits.length >> 1).map((_, i) =>
      parseInt(digits.slice(2 * i, 2 * i + 2), 16),
    );
  }
  return decodeBase64(REVERSED_FILE.test(run.slice(-8)) ? reversed(run) : run);
}

/** Text of either width, in any alphabet, if that is what the bytes are. */
export function textIn(bytes: Uint8Array): string | null {
  const isWide = (bytes[1] === 0 && bytes[3] === 0) || (bytes[0] === 0xff && bytes[1] === 0xfe);
  const decoder = isWide ? WIDE : NARROW;
  // The last character may be cut in two.
  const start = decoder.decode(bytes.subarray(0, SNIFFED_CHARACTERS)).replace(/\0+$|\ufffd$/, '');
  return /[ -~]{6}/.test(start) && !NOT_TEXT.test(start) ? decoder.decode(bytes) : null;
}

export function startsFile(bytes: Uint8Array): boolean {
  const mark = asText(bytes.subarray(ISO_MARK_OFFSET, ISO_MARK_OFFSET + 5));
  return FILE_START.test(asText(bytes.subarray(0, 8))) || mark === 'CD001' || mark === 'BEA01';
}

export const isArchive = (bytes: Uint8Array): boolean =>
  /^(?:PK|7z|Rar|MSCF)/.test(asText(bytes.subarray(0, 4)));

/** Undoes one byte of XOR or of addition, given a byte and what it stands for. */
const unmaskings = (masked: number, plain: number): ((byte: number) => number)[] => [
  (byte) => byte ^ masked ^ plain,
  (byte) => byte - masked + plain,
];

/** The first byte of a program or a zip gives the key away. */
function unmasked(bytes: Uint8Array): Uint8Array | undefined {
  const unmask = [0x4d, 0x50]
    .flatMap((first) => unmaskings(bytes[0], first))
    .find((one) => startsFile(bytes.subarray(0, 8).map(one)));
  return unmask && bytes.map(unmask);
}

/**
 * The "http" of an address gives the key away too. Under any key its two t's stay equal, and differ
 * from its h by 0x1c (XOR) or by 12 (addition).
 */
function unmaskedText(bytes: Uint8Array): Uint8Array {
  for (let at = 0; at + 8 < bytes.length; at++) {
    const [h, t] = [bytes[at], bytes[at + 1]];
    if (t !== bytes[at + 2] || ((h ^ t) !== 0x1c && ((t - h) & 0xff) !== 12)) continue;
    const unmask = unmaskings(h, 0x68).find((one) =>
      /^https?:\/\//.test(asText(bytes.subarray(at, at + 8).map(one))),
    );
    if (unmask) return bytes.map(unmask);
  }
  return bytes;
}

/** Gzip, zlib or bare deflate, as far as it is valid and there is room. */
export function inflated(bytes: Uint8Array, room: Room): Uint8Array {
  const pieces: Uint8Array[] = [];
  if (room.bytes > 0) {
    // A fault is no news, as most runs are not compressed at all.
    inflateBytes(bytes, { wrapping: 'any', stepBytes: INFLATE_STEP_BYTES }, (piece) => {
      pieces.push(piece);
      return (room.bytes -= piece.length) > 0 ? null : 'full';
    });
  }
  return joinPieces(pieces);
}

function classify(bytes: Uint8Array): Decoded | null {
  const file = startsFile(bytes) ? bytes : unmasked(bytes);
  if (file) return { kind: 'file', bytes: file };
  const text = textIn(unmaskedText(bytes)) ?? textIn(bytes);
  return text === null ? null : { kind: 'text', text };
}

export function* decodedIn(text: string, room: Room): Generator<Decoded> {
  const commands = new Set<string>();
  if (/powers(?:hell|~)|pwsh/i.test(text)) {
    for (const [, run] of text.matchAll(ENCODED_OPTION)) {
      const command = WIDE.decode(decodeBase64(run));
      if (!/[ -~]{3}/.test(command) || commands.has(run)) continue;
      if (commands.size === MAX_RUNS) return void (room.bytes = -1);
      commands.add(run);
      yield { kind: 'command', text: command };
    }
  }
  // A long run may be kept as a list of pieces.
  if (/\.join\((?:""|'')\)/.test(text)) text = text.replace(PIECE_END, '');
  const mayInflate = /(?:gzip|deflate)stream|H4sI|zlib\W{1,3}decompress/i.test(text);
  const mayReverse = /reverse|\[-1\.\.|\[::-1\]|\| ?rev\b/i.test(text);
  let keys: Uint8Array[] | undefined;
  let tried = 0;
  for (const pattern of [BASE64, SHORT_BASE64, NUMBERS, SPACED_HEX]) {
    for (const { 0: run, index } of text.matchAll(pattern)) {
      // A file may only claim to be a picture.
      const isEveryday =
        pattern === BASE64 &&
        EVERYDAY_DATA.test(text.slice(Math.max(0, index - 90), index)) &&
        !startsFile(decodeBase64(run.slice(0, 12)));
      if (isEveryday || commands.has(run.split(/[\r\n]/, 1)[0])) continue;
      if (++tried > MAX_RUNS || (room.bytes -= run.length) < 0) return void (room.bytes = -1);
      const bytes = decodeRun(pattern === SPACED_HEX ? run.replace(/[ -]/g, '') : run);
      const unlocked =
        tried <= MAX_KEYED_RUNS && withoutXor(bytes, (keys ??= xorKeysIn(text)), startsFile);
      const keyed = unlocked && classify(unlocked);
      const decoded =
        (keyed ? { ...keyed, isKeyed: true } : null) ??
        classify(bytes) ??
        (mayReverse && pattern === BASE64 ? classify(decodeBase64(reversed(run))) : null) ??
        (mayInflate ? classify(inflated(bytes, room)) : null) ??
        (mayInflate && mayReverse ? classify(inflated(decodeBase64(reversed(run)), room)) : null);
      if (decoded) yield decoded;
      else if (bytes.length >= OPAQUE_BYTES) yield { kind: 'opaque', size: bytes.length };
    }
  }
}
