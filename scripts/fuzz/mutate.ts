// The seeded mutations that the fuzzer applies to a fixture.
import { asText } from '../../src/bytes/bytes.ts';
import { ascii, concat, words } from '../../src/samples/writer/build-pe.ts';

type Below = (limit: number) => number;
type Mutation = (bytes: Uint8Array, at: number, below: Below) => Uint8Array;

const MAX_EDITS = 6;
const MAX_SPAN = 64;
/** Counts, sizes and addresses at which parsers go wrong. */
const EDGES = [
  0, 1, 0x7f, 0x80, 0xffff, 0x1000, 0x1010, 0x7fff_ffff, 0x8000_0000, 0x8000_0010, 0xffff_ffff,
];
const TOKENS = [
  '-1',
  '0',
  '1e999',
  '4294967296',
  '99999999',
  '0.5',
  'null',
  '[]',
  '{}',
  '""',
  '"__proto__"',
];

function splice(bytes: Uint8Array, from: number, to: number, insert: Uint8Array): Uint8Array {
  return concat(bytes.subarray(0, from), insert, bytes.subarray(to));
}

const overwrite = (bytes: Uint8Array, at: number, part: Uint8Array): Uint8Array =>
  splice(bytes, at, at + part.length, part);

function spanOf(bytes: Uint8Array, below: Below): Uint8Array {
  const from = below(bytes.length);
  return bytes.subarray(from, from + 1 + below(MAX_SPAN));
}

/** Replaces the next number in a text, so that JSON stays valid and reaches the checks behind it. */
const replaceNumber: Mutation = (bytes, at, below) => {
  const number = /-?\d[\d.e-]*/.exec(asText(bytes.subarray(at, at + MAX_SPAN)));
  if (!number) return bytes;
  const from = at + number.index;
  return splice(
    bytes,
    from,
    from + number[0].length,
    new TextEncoder().encode(TOKENS[below(TOKENS.length)]),
  );
};

/** Changes the next digit, which most readers accept, so that what lies behind them is reached. */
const replaceDigit: Mutation = (bytes, at, below) => {
  const found = asText(bytes.subarray(at, at + MAX_SPAN)).search(/\d/);
  return found < 0 ? bytes : overwrite(bytes, at + found, ascii(String(below(10))));
};

/** These keep every offset where it was. */
const IN_PLACE: Mutation[] = [
  (bytes, at, below) => overwrite(bytes, at, Uint8Array.of(bytes[at] ^ (1 << below(8)))),
  (bytes, at, below) => overwrite(bytes, at, Uint8Array.of(below(256))),
  (bytes, at, below) => overwrite(bytes, at & ~3, words(4, [EDGES[below(EDGES.length)]])),
  (bytes, at, below) => overwrite(bytes, at & ~1, words(2, [EDGES[below(EDGES.length)]])),
  (bytes, at, below) => overwrite(bytes, at, spanOf(bytes, below)),
];

const RESIZING: Mutation[] = [
  (bytes, at) => bytes.subarray(0, at),
  (bytes, at, below) => splice(bytes, at, at + below(MAX_SPAN), new Uint8Array()),
  (bytes, at, below) => splice(bytes, at, at, spanOf(bytes, below)),
];

export const MUTATIONS = {
  binary: [...IN_PLACE, ...IN_PLACE, ...IN_PLACE, ...IN_PLACE, ...RESIZING],
  text: [
    ...IN_PLACE,
    ...RESIZING,
    ...new Array<Mutation>(12).fill(replaceNumber),
    ...new Array<Mutation>(28).fill(replaceDigit),
  ],
};

export interface Fixture {
  bytes: Uint8Array;
  name?: string;
  /** The part that edits are aimed at; all of it if absent. */
  from?: number;
  to?: number;
}

export function mutate(
  { bytes, from = 0, to = bytes.length }: Fixture,
  mutations: Mutation[],
  random: () => number,
): Uint8Array {
  const below: Below = (limit) => Math.floor(random() * limit);
  let mutant = bytes;
  for (let edits = 1 + below(1 + below(MAX_EDITS)); edits > 0; edits--) {
    mutant = mutations[below(mutations.length)](mutant, from + below(to - from), below);
  }
  return mutant;
}
