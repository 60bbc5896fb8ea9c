// Prepares pasted text: drops what only looks like a checksum, and joins checksums that are split.
import { fromHex } from '@exodus/bytes/hex.js';

import { algorithmByLength } from './algorithms.ts';

const INVISIBLE = /\p{Cf}/gu;
const PGP_BLOCK =
  /^-----BEGIN PGP (?:SIGNATURE|PUBLIC KEY BLOCK)-----[^]*?(?:^-----END .*|$(?![^]))/gm;
/** Forty hex digits that are no checksum of a file. */
const OTHER_IDENTIFIER =
  /\b(?:commit|revision|fingerprint|thumbprint)\b\W{0,9}[\da-f]{2}(?:[ :]{0,2}[\da-f]{2}){19}\b/gi;
/** A command names files in an order of its own, apart from their checksums. */
const COMMAND = /^(?:PS [^>\n]{1,260}>|[A-Z]:\\[^>\n]{0,260}>|\S{0,80}\$ )(?!.*[\da-fA-F]{32}).*/gm;

const groupsOf = (digits: number): string =>
  `[\\da-f]{${digits}}(?:(?:[:-]| {1,2}|:? {0,2}\\n *)[\\da-f]{${digits}}(?!\\w)){${32 / digits - 1},}`;
/** Pairs, fours or eights, as certutil and GnuPG print them. */
const GROUPED_HEX = new RegExp(`(?<!\\w)(?:${[2, 4, 8].map(groupsOf).join('|')})`, 'gi');
const WRAPPED_HEX = /\b[\da-f]{16,127}(?:[ \t]*\n[ \t]*[\da-f]{4,127}(?=\s|$))+/gi;
const WRAPPED_BASE64 = /(?<![\w+/])([A-Za-z\d+/]{60,80})\n *([A-Za-z\d+/]{6,26}==)/g;

/** The pieces of a wrapped checksum can pass for shorter ones, so they are joined if they fit. */
function unwrap(lines: string, own: string[]): string {
  const pieces = lines.split('\n').map((line) => line.replace(/[\s:-]/g, '').toLowerCase());
  const isOne = algorithmByLength(pieces.join('')) && !pieces.some((piece) => own.includes(piece));
  return pieces.join(isOne ? '' : '\n');
}

/** Links give file names percent-encoded. */
function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(fromHex(run.replaceAll('%', ''))),
  );
}

/** `own` are the file's digests, which are whole wherever they stand. */
export function cleanPaste(text: string, own: string[]): string {
  return percentDecoded(text)
    .normalize('NFKC')
    .replace(INVISIBLE, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\\/', '/')
    .replace(PGP_BLOCK, '')
    .replace(OTHER_IDENTIFIER, '')
    .replace(COMMAND, '')
    .replace(GROUPED_HEX, (groups) => unwrap(groups, own))
    .replace(WRAPPED_HEX, (lines: string, at: number, whole: string) => {
      // In "a.exe HASH", then "HASH b.exe", a line that goes on holds a checksum of its own.
      const goesOn = /^[ \t]+\S/.test(whole.slice(at + lines.length, at + lines.length + 80));
      return goesOn && algorithmByLength(lines.split(/\s/)[0]) ? lines : unwrap(lines, own);
    })
    .replace(WRAPPED_BASE64, '$1$2');
}
