// Reads the hashes out of a text, however it is laid out.
import { InputError } from '../../common/errors.ts';
import { countOf, formatCount } from '../../common/format.ts';
import { ALGORITHMS, HASH_DIGITS, type Algorithm, type HashList } from './library.ts';
import { MAX_LISTED_HASHES } from './limits.ts';

const LINE_END = /\r\n?|\n|$/g;
const COMMENT = /^(#|\/\/|;|%%)/;
const HASH = /(?<![\da-z])(?:0x)?([\da-f]{64}|[\da-f]{40}|[\da-f]{32})(?![\da-z])/g;
/** As certutil prints it. */
const SPACED_HASH = /^[\da-f]{2}(?:[ :-][\da-f]{2}){15,31}$/;
/** Too long for a word or a date, so it is a cut or mistyped hash, or one of another kind. */
const NEAR_HASH = /[\da-f]{24}/;

function* linesOf(text: string): Generator<string> {
  let start = 0;
  for (const { index, 0: ending } of text.matchAll(LINE_END)) {
    yield text.slice(start, index);
    start = index + ending.length;
  }
}

/** Titles, column names and comments are passed over. `note` names lines that look like a lost hash. */
export function readHashList(text: string): { hashes: HashList; note?: string } {
  if (text.includes('\0')) {
    throw new InputError('The file is not plain text. Save the list as text or CSV, in UTF-8.');
  }
  const found = new Set<string>();
  const lost = { count: 0, first: 0 };
  let number = 0;
  for (const typed of linesOf(text)) {
    number++;
    const line = typed.trim().toLowerCase();
    // A table's row may start with an empty cell.
    if (line === '' || (COMMENT.test(line) && !/^;\S/.test(line))) continue;
    let hasHash = false;
    const joined = SPACED_HASH.test(line) ? line.replace(/[ :-]/g, '') : line;
    for (const [, hash] of joined.matchAll(HASH)) {
      hasHash = true;
      if (found.add(hash).size > MAX_LISTED_HASHES) {
        throw new InputError(`The list has more than ${formatCount(MAX_LISTED_HASHES)} hashes.`);
      }
    }
    if (!hasHash && NEAR_HASH.test(line) && lost.count++ === 0) lost.first = number;
  }
  if (found.size === 0) throw new InputError('The file contains no MD5, SHA-1 or SHA-256 hash.');
  const sorted = [...found].sort();
  const joinedOf = (name: Algorithm): string =>
    sorted.filter(({ length }) => length === HASH_DIGITS[name]).join('');
  return {
    hashes: Object.fromEntries(ALGORITHMS.map((name) => [name, joinedOf(name)])) as HashList,
    ...(lost.count > 0 && {
      note: `Left out ${countOf(lost.count, 'line')} with no complete MD5, SHA-1 or SHA-256, starting with line ${formatCount(lost.first)}.`,
    }),
  };
}
