// The user's library: files and lists of hashes, each under a label and marked malicious or good.
import { InputError } from '../../common/errors.ts';
import { countOf, formatCount } from '../../common/format.ts';
import {
  fingerprintOf,
  type Fingerprint,
  type FingerprintedFile,
} from '../../features/fingerprint.ts';
import { MAX_LABEL_LENGTH, MAX_LISTED_HASHES, MAX_LISTS, MAX_REMEMBERED_FILES } from './limits.ts';

export const LIBRARY_FORMAT = { format: 'bytelens-library', version: 1 } as const;
export const MARKS = ['malicious', 'good'] as const;
export type Mark = (typeof MARKS)[number];

/** The strongest first. */
export const HASH_DIGITS = { sha256: 64, sha1: 40, md5: 32 };
export type Algorithm = keyof typeof HASH_DIGITS;
export const ALGORITHMS = Object.keys(HASH_DIGITS) as Algorithm[];

/** Each algorithm's hashes in lower case, sorted and joined, which can be searched as they are. */
export type HashList = Record<Algorithm, string>;

export interface Labelling {
  label: string;
  mark: Mark;
}

interface Labelled extends Labelling {
  /** The SHA-256 of the file, or of the list's hashes. */
  id: string;
  /** ISO 8601. */
  added: string;
}

export type FileEntry = Labelled & { file: Fingerprint };
export type ListEntry = Labelled & { hashes: HashList };

/** A stored format, in the browser's database and in the library file. */
export type LibraryEntry = FileEntry | ListEntry;

export const isFileEntry = (entry: LibraryEntry): entry is FileEntry => 'file' in entry;
const isListEntry = (entry: LibraryEntry): entry is ListEntry => 'hashes' in entry;

export function countHashes({ hashes }: ListEntry): number {
  return ALGORITHMS.reduce((sum, name) => sum + hashes[name].length / HASH_DIGITS[name], 0);
}

const formatHashCount = (count: number): string =>
  `${formatCount(count)} ${count === 1 ? 'hash' : 'hashes'}`;

export function describeEntry(entry: LibraryEntry): string {
  return isFileEntry(entry) ? 'One file' : `A list of ${formatHashCount(countHashes(entry))}`;
}

export function checkedLabel(text: string): string {
  const label = text.trim();
  if (label === '') throw new InputError('The label is empty.');
  if (label.length > MAX_LABEL_LENGTH) {
    throw new InputError(`A label has at most ${MAX_LABEL_LENGTH} characters.`);
  }
  return label;
}

/** Neither the file's name nor any of its bytes is kept. */
export function entryFor(
  report: FingerprintedFile & { error?: string },
  { label, mark }: Labelling,
): FileEntry {
  const file = fingerprintOf(report);
  if (!file)
    throw new InputError(
      report.error ?? 'An empty file cannot be added, because all empty files are identical.',
    );
  return {
    id: file.sha256,
    label: checkedLabel(label),
    mark,
    added: new Date().toISOString(),
    file,
  };
}

export function checkLimits(entries: LibraryEntry[]): void {
  const lists = entries.filter(isListEntry);
  const amounts = [
    [entries.length - lists.length, MAX_REMEMBERED_FILES, 'remembered files'],
    [lists.length, MAX_LISTS, 'lists'],
    [lists.reduce((sum, list) => sum + countHashes(list), 0), MAX_LISTED_HASHES, 'listed hashes'],
  ] as const;
  for (const [amount, limit, things] of amounts) {
    if (amount <= limit) continue;
    throw new InputError(
      `A library holds at most ${formatCount(limit)} ${things}, and this would make ${formatCount(amount)}.`,
    );
  }
}

/** Entries that arrive together. */
export interface Addition {
  entries: LibraryEntry[];
  /** The user has not chosen their labels just now, so an earlier entry of the same mark stays. */
  isMerge?: boolean;
  /** What was left out, in a sentence. */
  note?: string;
}

export interface Added {
  /** The whole library afterwards, and its entries that are new or replaced. */
  entries: LibraryEntry[];
  changed: LibraryEntry[];
  summary: string;
}

function describeAdded(changed: LibraryEntry[]): string[] {
  return MARKS.flatMap((mark) => {
    const own = changed.filter((entry) => entry.mark === mark);
    const [files, lists] = [own.filter(isFileEntry), own.filter(isListEntry)];
    const hashes = lists.reduce((sum, list) => sum + countHashes(list), 0);
    const parts = [
      files.length > 0 && countOf(files.length, 'file'),
      lists.length > 0 && formatHashCount(hashes),
    ].filter(Boolean);
    return parts.length > 0 ? [`Remembered ${parts.join(' and ')} as ${mark}.`] : [];
  });
}

function describeStillMalicious([first, ...others]: LibraryEntry[]): string {
  return others.length === 0
    ? `“${first.label}” stays marked as malicious. If that mark is wrong, delete the entry first.`
    : `“${first.label}” and ${formatCount(others.length)} more stay marked as malicious. If those marks are wrong, delete the entries first.`;
}

/** A malicious mark replaces a good one and never the reverse, so a slip cannot clear malware. */
export function add(library: LibraryEntry[], { entries, isMerge, note }: Addition): Added {
  const byId = new Map(library.map((entry) => [entry.id, entry]));
  const changed = new Map<string, LibraryEntry>();
  const stillMalicious = new Set<LibraryEntry>();
  let kept = 0;
  for (const entry of entries) {
    const earlier = byId.get(entry.id);
    if (earlier?.mark === 'malicious' && entry.mark === 'good') stillMalicious.add(earlier);
    else if (earlier?.mark === entry.mark && isMerge) kept++;
    else for (const map of [byId, changed]) map.set(entry.id, entry);
  }
  checkLimits([...byId.values()]);
  const sentences = [
    ...describeAdded([...changed.values()]),
    kept > 0 && `The library already had ${formatCount(kept)} of these entries.`,
    stillMalicious.size > 0 && describeStillMalicious([...stillMalicious]),
    entries.length === 0 && 'There was nothing to add.',
    note,
  ];
  const summary = sentences.filter(Boolean).join(' ');
  return { entries: [...byId.values()], changed: [...changed.values()], summary };
}

/** The library file, in pieces, with one entry to a line. */
export function libraryText(entries: LibraryEntry[]): string[] {
  const opening = `${JSON.stringify(LIBRARY_FORMAT).slice(0, -1)},"entries":[`;
  const lines = entries.map((entry, i) => `${i > 0 ? ',' : ''}\n${JSON.stringify(entry)}`);
  return [opening, ...lines, '\n]}\n'];
}
