import { fromBase64, hex } from '../../bytes/bytes.ts';
import type { Digests } from '../../features/extract.ts';
import type { Report } from '../../report/report.ts';

type Algorithm = keyof Digests;

const ALGORITHM_NAMES: Record<Algorithm, string> = {
  sha256: 'SHA-256',
  sha1: 'SHA-1',
  md5: 'MD5',
};
/** By the number of hex digits. */
const ALGORITHMS: Partial<Record<number, Algorithm>> = { 32: 'md5', 40: 'sha1', 64: 'sha256' };
const OTHER_ALGORITHMS: Partial<Record<number, string>> = {
  56: 'SHA-224',
  96: 'SHA-384',
  128: 'SHA-512',
};
/** These give digests as long as ours, which would read as a mismatch. */
const LOOKALIKE_ALGORITHM = /\b(sha-?3[-_]\d+|sha-?512[/_]256|blake-?[23]\w*|ripemd[-\w]*)/i;
const NAME_DELIMITERS = /[\s*()\\/"':=,]+/g;
const FILE_NAME = /\w\.[a-z][a-z\d]{1,7}\b/i;
/** Forty hex digits that are no checksum of the file. */
const OTHER_IDENTIFIER =
  /\b(commit|revision|fingerprint|thumbprint)\b\W{0,9}[\da-f][\da-f :]{39,60}/gi;
const HEX_LINES = /\b[\da-f]{16,127}(?:[ \t]*\r?\n[ \t]*[\da-f]{4,127})+[ \t]*$/gim;
const MAX_TEXT_LENGTH = 100_000;

const HEX = /(?<![\p{L}\d])(?:0x)?([\da-f]{32,128})(?![\p{L}\d])/giu;
/** Pairs, fours or eights, as certutil and certificate viewers print them. */
const GROUPED_HEX =
  /(?<!\w)(?:[\da-f]{2}(?:[ :-][\da-f]{2}){15,}|[\da-f]{4}(?:[ :-][\da-f]{4}){7,}|[\da-f]{8}(?:[ :-][\da-f]{8}){3,})(?!\w)/gi;
const BASE64 = /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{4}){5,21}(?:[A-Za-z\d+/]{3}=|[A-Za-z\d+/]{2}==)/g;

export interface ChecksumResult {
  /** `unusable`: the text holds no checksum that can be compared with this file. */
  status: 'match' | 'mismatch' | 'unusable';
  message: string;
}

function digestsIn(text: string): string[] {
  const joined = text.replace(GROUPED_HEX, (groups) => groups.replace(/[ :-]/g, ''));
  return [
    ...Array.from(joined.matchAll(HEX), (match) => match[1].toLowerCase()),
    ...Array.from(joined.matchAll(BASE64), (match) => hex(fromBase64(match[0]))),
  ];
}

/** Joins a checksum that a narrow page has wrapped, since its pieces can pass for shorter ones. */
function unwrap(text: string, own: string[]): string {
  return text.replace(HEX_LINES, (lines) => {
    const pieces = lines.trim().toLowerCase().split(/\s+/);
    const { length } = pieces.join('');
    const whole = (ALGORITHMS[length] ?? OTHER_ALGORITHMS[length]) !== undefined;
    return whole && !pieces.some((piece) => own.includes(piece)) ? pieces.join('') : lines;
  });
}

/** In a list, the checksums beside this file's name, or between it and the next name, count. */
function relevantLines(lines: string[], fileName: string): string[] {
  const asWords = (text: string): string =>
    ` ${text.toLowerCase().replace(NAME_DELIMITERS, ' ').trim()} `;
  // A browser saves a second download as "setup (1).exe".
  const name = asWords(fileName.replace(/.*[\\/]/, '').replace(/ ?\(\d+\)(?=\.|$)/, ''));
  const isOurs = (line: string): boolean => asWords(line).includes(name);
  const hasName = (line: string): boolean => isOurs(line) || FILE_NAME.test(line);
  const telling = lines.filter((line) => hasName(line) || digestsIn(line).length > 0);
  const namesComeLast = telling.length > 0 && !hasName(telling[0]);
  let ours = false;
  const chosen = (namesComeLast ? telling.toReversed() : telling).filter((line) => {
    if (hasName(line)) ours = isOurs(line);
    return ours && digestsIn(line).length > 0;
  });
  return chosen.length > 0 ? chosen : lines;
}

function whyUnusable(text: string, candidates: string[]): string {
  const other =
    candidates.map(({ length }) => OTHER_ALGORITHMS[length]).find(Boolean) ??
    LOOKALIKE_ALGORITHM.exec(text)?.[0].toUpperCase();
  if (other) return `That is a ${other} checksum. Paste the SHA-256, SHA-1 or MD5 one instead.`;
  return 'No whole checksum was found there. A SHA-256 has 64 characters, a SHA-1 has 40 and an MD5 has 32; check that none was cut off.';
}

/** Compares a file with whatever was copied from a download page: one checksum, or a list. */
export function compareChecksum(text: string, file: Digests & { name: string }): ChecksumResult {
  if (text.length > MAX_TEXT_LENGTH) {
    return { status: 'unusable', message: 'That text is too long. Paste the checksum alone.' };
  }
  const own = [file.sha256, file.sha1, file.md5];
  const cleaned = unwrap(text.replace(/\p{Cf}/gu, '').replace(OTHER_IDENTIFIER, ''), own);
  const cutOff = (digest: string): boolean =>
    own.some((whole) => whole !== digest && whole.startsWith(digest));
  const candidates = relevantLines(cleaned.split(/[\r\n]+/), file.name)
    .filter((line) => !LOOKALIKE_ALGORITHM.test(line))
    .flatMap(digestsIn)
    .filter((digest) => !cutOff(digest));
  // The strongest algorithm given decides: a matching MD5 does not excuse a wrong SHA-256.
  const algorithm = (Object.keys(ALGORITHM_NAMES) as Algorithm[]).find((name) =>
    candidates.some(({ length }) => ALGORITHMS[length] === name),
  );
  if (!algorithm) return { status: 'unusable', message: whyUnusable(text, candidates) };
  const name = ALGORITHM_NAMES[algorithm];
  if (candidates.includes(file[algorithm])) {
    return {
      status: 'match',
      message: `The ${name} checksum matches: this is the file that the page describes. That says nothing of what it does.`,
    };
  }
  return {
    status: 'mismatch',
    message: `This file's ${name} is not the one you gave. It is another version, a damaged download, or it has been altered.`,
  };
}

/** The report with the comparison added, once it has its hashes and there is text to compare. */
export function withChecksum(report: Report, text: string): Report {
  const { name, md5, sha1, sha256 } = report.file;
  if (!md5 || !sha1 || !sha256 || text.trim() === '') return report;
  return { ...report, checksum: compareChecksum(text, { name, md5, sha1, sha256 }) };
}
