// Finds a file in the library: by an exact hash, or by its likeness to a remembered file.
import type { Fingerprint } from '../../features/fingerprint.ts';
import { barFor, likeness, similaritiesOf, type Similarities } from '../../features/resemblance.ts';
import {
  ALGORITHMS,
  HASH_DIGITS,
  isFileEntry,
  MARKS,
  type Algorithm,
  type FileEntry,
  type HashList,
  type Labelling,
  type LibraryEntry,
} from './library.ts';

export interface LibraryQuery {
  hashes: Record<Algorithm, string>;
  /** Null where only an exact hash is to count. */
  fingerprint: Fingerprint | null;
}

export interface ExactMatch extends Labelling {
  by: Algorithm;
  inList: boolean;
}

export interface NearMatch extends Labelling {
  similarities: Similarities;
  /** The share of unrelated files that would be this similar to some entry by chance. */
  chance: number;
}

/** Of each kind, at most one for each mark, with the malicious one first. */
export interface LibraryMatches {
  exact: ExactMatch[];
  near: NearMatch[];
}

function holds(joined: string, hash: string, digits = hash.length): boolean {
  for (let low = 0, high = joined.length / digits; low < high;) {
    const middle = (low + high) >>> 1;
    const there = joined.slice(middle * digits, (middle + 1) * digits);
    if (there.startsWith(hash)) return true;
    if (there < hash) low = middle + 1;
    else high = middle;
  }
  return false;
}

/** For a filter: whether a list has a hash that starts with these digits, or a file's hash contains them. */
export function hasHash(entry: LibraryEntry, start: string): boolean {
  if (isFileEntry(entry)) return entry.id.includes(start);
  return ALGORITHMS.some((name) => holds(entry.hashes[name], start, HASH_DIGITS[name]));
}

function exactMatch(entry: LibraryEntry, hashes: HashList): ExactMatch | null {
  const by = isFileEntry(entry)
    ? entry.id === hashes.sha256 && 'sha256'
    : ALGORITHMS.find((name) => holds(entry.hashes[name], hashes[name]));
  return by ? { label: entry.label, mark: entry.mark, by, inList: !isFileEntry(entry) } : null;
}

function nearMatch(files: FileEntry[], fingerprint: Fingerprint): NearMatch | null {
  const bar = barFor(files.length);
  let [closest, best]: [FileEntry | null, number] = [null, -Infinity];
  for (const entry of files) {
    const score = likeness(fingerprint, entry.file, bar) ?? -Infinity;
    if (score > best) [closest, best] = [entry, score];
  }
  if (!closest) return null;
  const { label, mark, file } = closest;
  const similarities = similaritiesOf(fingerprint, file);
  return { label, mark, similarities, chance: bar.falseRate * files.length };
}

export function matchLibrary(
  entries: LibraryEntry[],
  { hashes, fingerprint }: LibraryQuery,
): LibraryMatches {
  const matches: LibraryMatches = { exact: [], near: [] };
  for (const mark of MARKS) {
    const marked = entries.filter((entry) => entry.mark === mark);
    const [exact] = marked
      .flatMap((entry) => exactMatch(entry, hashes) ?? [])
      .sort((a, b) => Number(a.inList) - Number(b.inList));
    const near = !exact && fingerprint && nearMatch(marked.filter(isFileEntry), fingerprint);
    if (exact) matches.exact.push(exact);
    if (near) matches.near.push(near);
  }
  return matches;
}
