// Finds the checksums in a text, in hex or base 64, and tells which algorithm made each.
import { fromBase64, hex } from '../../bytes/bytes.ts';
import { algorithmByLength, LABEL } from './algorithms.ts';

export interface FoundDigest {
  kind: 'digest';
  start: number;
  end: number;
  /** In lower-case hex. */
  value: string;
  /** Such as "SHA-256" or "BLAKE2B". */
  algorithm: string;
}

/** Hex that is a folder's or a file's name is no checksum. */
const HEX = /(?<![\p{L}\p{N}])(?:0x)?(?<hex>[\da-f]{32,128})(?![\p{L}\p{N}/]|\.[a-z]{2,4}\b)/u;
/** Straight after its label, as in "sha384-…", base 64 may lack padding or be the URL-safe kind. */
const LABELLED_BASE64 = /(?<=sha\d{3}[-=:])(?:[\w+/-]{86}|[\w+/-]{64}|[\w+/-]{43})(?![\w+/-])=*/u;
const PADDED_BASE64 = /(?<![a-z\d+/])(?:[a-z\d+/]{4}){5,21}(?:[a-z\d+/]{3}=|[a-z\d+/]{2}==)/u;
const DIGEST = new RegExp(
  [HEX, LABELLED_BASE64, PADDED_BASE64].map(({ source }) => source).join('|'),
  'giu',
);

function decodeBase64(text: string): string {
  return hex(fromBase64(text.replaceAll('-', '+').replaceAll('_', '/').replaceAll('=', '')));
}

function labelsIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(LABEL)];
}

/** `own` are the file's digests: whatever a label says, they are what they are. */
export function findDigests(text: string, own: string[]): FoundDigest[] {
  const matches = [...text.matchAll(DIGEST)];
  const certain: FoundDigest[] = [];
  const unlabelled: FoundDigest[] = [];
  let heading: RegExpExecArray | undefined;
  let end = 0;
  for (const [i, { 0: written, index: start, groups }] of matches.entries()) {
    const before = text.slice(end, start);
    const fresh = labelsIn(before).at(-1);
    heading = fresh ?? heading;
    end = start + written.length;
    const value = groups?.hex?.toLowerCase() ?? decodeBase64(written);
    const byLength = algorithmByLength(value);
    const isCutOff = own.some((whole) => whole !== value && whole.includes(value));
    if (!byLength || isCutOff) continue;

    const [restOfLine, ...below] = text.slice(end, matches[i + 1]?.index).split('\n', 2);
    const endsLine = below.length > 0 || i === matches.length - 1;
    const label = (endsLine && labelsIn(restOfLine)[0]) || heading;
    const isOwn = own.includes(value);
    const algorithm = (!isOwn && label?.groups?.lookalike?.toUpperCase()) || byLength;
    const isChecksum = groups?.hex || fresh || isOwn;
    (isChecksum ? certain : unlabelled).push({ kind: 'digest', start, end, value, algorithm });
  }
  // Keys and signatures come in base 64 too, so a bare value must be of a kind that the text uses.
  const used = new Set(certain.map(({ algorithm }) => algorithm));
  const likely = unlabelled.filter(({ algorithm }) => used.size === 0 || used.has(algorithm));
  return [...certain, ...likely].sort((a, b) => a.start - b.start);
}
