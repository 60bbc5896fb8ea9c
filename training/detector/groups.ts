// Groups related rows, and assigns each group to a fold or to the test set.
import type { HeaderVector } from '../../src/formats/pe/header-vector.ts';
import { kindOf } from '../../src/formats/pe/kind.ts';
import type { SourceRow } from './read-source.ts';

export const FOLDS = 5;
/** One group in five is kept for the test. */
const TEST_EVERY = 5;
const FNV = { offset: 0x811c9dc5, prime: 0x01000193 };
const FIRST_STAMPED_WINDOWS = 5;

export const buildOf = (h: HeaderVector): string =>
  `build:${h.MajorLinkerVersion}.${h.MinorLinkerVersion}:${h.SizeOfCode}:${h.AddressOfEntryPoint}`;

/** Windows's own files carry its version as theirs. */
const isPartOfWindows = (h: HeaderVector): boolean =>
  h.MajorImageVersion >= FIRST_STAMPED_WINDOWS &&
  h.MajorImageVersion === h.MajorOperatingSystemVersion &&
  h.MinorImageVersion === h.MinorOperatingSystemVersion;

/** The tables name no publishers, so files built with the same settings stand in for one. */
function pseudoPublisherOf(h: HeaderVector): string {
  if (isPartOfWindows(h)) return `windows:${h.MajorImageVersion}:${h.MinorImageVersion}`;
  // All .NET programs share a handful of settings, whoever made them.
  if (kindOf(h) === 'dotnet') return buildOf(h);
  const settings = [
    h.MajorLinkerVersion,
    h.MinorLinkerVersion,
    h.MajorOperatingSystemVersion,
    h.DllCharacteristics,
    h.SizeOfStackReserve,
    h.NumberOfSections,
    Number(h.CheckSum > 0),
  ];
  return `maker:${settings.join(':')}`;
}

const publisherGroup = (publisher: string): string => `publisher:${publisher}`;

/** Rows of one group are too alike to stand on both sides of a split. */
export function groupOf({ header, malware, origin }: SourceRow): string {
  if (origin) return publisherGroup(origin.publisher);
  return malware ? buildOf(header) : pseudoPublisherOf(header);
}

function fnv1a(text: string): number {
  const mix = (hash: number, byte: number): number => Math.imul(hash ^ byte, FNV.prime) >>> 0;
  return new TextEncoder().encode(text).reduce(mix, FNV.offset);
}

/**
 * Follows from the name alone, so no seed and no later publisher moves a group.
 * Changing this, or how groups are named, lets test rows into training.
 */
export function partOf(group: string): 'test' | number {
  const hash = fnv1a(group);
  return hash % TEST_EVERY === 0 ? 'test' : Math.floor(hash / TEST_EVERY) % FOLDS;
}

/** Such a publisher has no part in any training or threshold. */
export const isUnseen = (publisher: string): boolean =>
  partOf(publisherGroup(publisher)) === 'test';
