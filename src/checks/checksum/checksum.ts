// Compares a file with whatever was copied from a download page: one checksum, or a list.
import { min } from 'd3-array';
import type { Digests } from '../../features/digests.ts';
import { ALGORITHMS } from './algorithms.ts';
import { cleanPaste } from './clean.ts';
import { findDigests, type FoundDigest } from './digests.ts';
import { findNames } from './names.ts';
import { readingsOf, type NamedDigests } from './pairing.ts';
import { notComparable, unusable, type ChecksumResult } from './results.ts';

const MAX_TEXT_LENGTH = 100_000;

type CheckedFile = Digests & { name: string; sha512?: string };

const ambiguous = (hasMatch: boolean): ChecksumResult => unusable({ code: 'ambiguous', hasMatch });

/** Whether there are two values for one algorithm, which cannot both be one file's. */
function areOfSeveralFiles(digests: FoundDigest[]): boolean {
  const count = (key: 'value' | 'algorithm'): number => new Set(digests.map((d) => d[key])).size;
  return count('value') > count('algorithm');
}

/** The strongest algorithm given decides: a matching MD5 does not excuse a wrong SHA-256. */
function compare(digests: FoundDigest[], file: CheckedFile, listedFor?: string): ChecksumResult {
  for (const { id, name } of ALGORITHMS) {
    const given = new Set(digests.filter((d) => d.algorithm === name).map(({ value }) => value));
    const own = file[id];
    if (!own || given.size === 0) continue;
    const compared = { algorithm: name, count: given.size, listedFor };
    return given.has(own)
      ? { status: 'match', code: 'match', ...compared }
      : { status: 'mismatch', code: 'mismatch', ...compared };
  }
  return notComparable(digests[0]?.algorithm);
}

function compareListings(listings: NamedDigests[], file: CheckedFile): ChecksumResult {
  const digests = listings.flatMap((listing) => listing.digests);
  const result = compare(digests, file);
  const isAmbiguous = listings.some((listing) => areOfSeveralFiles(listing.digests));
  return result.status === 'match' && isAmbiguous ? ambiguous(true) : result;
}

/** The mentions of the file's name with the fewest words before it. Others may be longer names. */
function ownListings(reading: NamedDigests[]): NamedDigests[] {
  const own = reading.filter(({ name }) => name.isOwn);
  const fewest = min(own, ({ name }) => name.wordsBefore);
  return own.filter(({ name }) => name.wordsBefore === fewest);
}

/** Null unless the list gives this file's name a checksum, and all its readings agree on it. */
function compareByName(readings: NamedDigests[][], file: CheckedFile): ChecksumResult | null {
  const [first, second] = readings.map(ownListings);
  if (first.length === 0 || second.length === 0) return null;
  const result = compareListings(first, file);
  return result.status === compareListings(second, file).status ? result : null;
}

/** Whether the checksums may be another entry's. A file named within a sentence is no entry. */
function listsOtherFile(readings: NamedDigests[][]): boolean {
  return readings.flat().some(({ name }) => !name.isOwn && name.wordsBefore === 0);
}

export function compareChecksum(pasted: string, file: CheckedFile): ChecksumResult {
  if (pasted.length > MAX_TEXT_LENGTH) return unusable({ code: 'too-long' });
  const own = ALGORITHMS.flatMap(({ id }) => file[id] ?? []);
  const isOwn = ({ value }: FoundDigest): boolean => own.includes(value);
  const text = cleanPaste(pasted, own);
  const digests = findDigests(text, own);
  const names = findNames(text, digests, file.name);
  const readings = readingsOf(text, [...digests, ...names]);
  const byName = compareByName(readings, file);
  if (byName) return byName;

  const isList = areOfSeveralFiles(digests);
  if (names.some((name) => name.isOwn)) {
    return isList || listsOtherFile(readings)
      ? ambiguous(digests.some(isOwn))
      : compare(digests, file);
  }
  // The file may have been renamed since it was downloaded.
  const [listing, other] = readings.map((all) => all.find((found) => found.digests.some(isOwn)));
  if (listing && listing.name === other?.name) {
    const listings = readings[0].filter(({ name }) => name.text === listing.name.text);
    return compare(
      listings.flatMap((found) => found.digests),
      file,
      listing.name.text,
    );
  }
  const result = compare(digests, file);
  const listed = new Set(readings[0].map(({ name }) => name.text));
  if (result.status !== 'mismatch' || listed.size === 0) return result;
  return listed.size > 1 && isList
    ? unusable({ code: 'not-listed', name: file.name })
    : compare(digests, file, [...listed][0]);
}

/** Whether the comparison should be given the file's SHA-512. */
export function needsSha512(text: string): boolean {
  if (text.length > MAX_TEXT_LENGTH) return false;
  return findDigests(cleanPaste(text, []), []).some(({ algorithm }) => algorithm === 'SHA-512');
}
