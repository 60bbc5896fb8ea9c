// Groups a list's look-alikes in time that grows in step with its length.
import type { Fingerprint } from './fingerprint.ts';
import { hashText, SKETCH_LETTERS } from './fuzzy/sketch.ts';
import { barFor, likeness } from './resemblance.ts';

/** Up to so many groups, a file is compared with the first file of each. */
const MAX_COMPARED_IN_FULL = 200;
/** Beyond that, only with those that share a stretch of this many letters of a sketch or a TLSH. */
const BAND_LETTERS = 8;
const TLSH_BODY_START = 8;
const KEYS_A_FILE = (2 * SKETCH_LETTERS) / BAND_LETTERS;
/** Spare slots keep two keys from meeting in one. */
const SLOTS_A_KEY = 4;

export interface Fingerprinted {
  fingerprint: Fingerprint | null;
}

/** Work that pauses often, so that its caller can let the page draw. */
export type Steps<Result> = Generator<void, Result>;

function keysOf({ tlsh, traits }: Fingerprint): number[] {
  const keys = [];
  for (let at = 0; at < SKETCH_LETTERS; at += BAND_LETTERS) {
    const body = TLSH_BODY_START + at;
    if (tlsh) keys.push(hashText(tlsh, body, body + BAND_LETTERS) + at);
    if (traits) keys.push(hashText(traits, at, at + BAND_LETTERS) + at);
  }
  return keys;
}

/**
 * Groups of two or more, the largest first. Every member is like its group's first, so that a chain
 * of small differences never joins unrelated files.
 */
export function* groupLookAlikes<Item extends Fingerprinted>(items: Item[]): Steps<Item[][]> {
  const bar = barFor(items.length);
  const groups: Item[][] = [];
  // A Map would stall the page when it grows. Each slot holds a group's number, from 1.
  const slots = new Uint32Array(items.length * KEYS_A_FILE * SLOTS_A_KEY);
  const groupOfCopies = new Map<string, Item[]>();
  for (const item of items) {
    yield;
    const { fingerprint } = item;
    if (!fingerprint) continue;
    const places = keysOf(fingerprint).map((key) => key % slots.length);
    const rivals =
      groups.length <= MAX_COMPARED_IN_FULL
        ? groups
        : new Set(places.flatMap((place) => (slots[place] ? [groups[slots[place] - 1]] : [])));
    let home = groupOfCopies.get(fingerprint.sha256);
    let best = -Infinity;
    for (const group of home ? [] : rivals) {
      const score = likeness(fingerprint, group[0].fingerprint!, bar) ?? -Infinity;
      if (score > best) [home, best] = [group, score];
    }
    if (!home) {
      groups.push((home = []));
      for (const place of places) slots[place] = groups.length;
    }
    home.push(item);
    groupOfCopies.set(fingerprint.sha256, home);
  }
  return groups.filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

/** The other items that are like this one, the closest first. */
export function* findLookAlikes<Item extends Fingerprinted>(
  item: Item,
  items: Item[],
): Steps<Item[]> {
  const bar = barFor(items.length);
  const found: { other: Item; score: number }[] = [];
  for (const other of items) {
    yield;
    if (other === item || !item.fingerprint || !other.fingerprint) continue;
    const score = likeness(item.fingerprint, other.fingerprint, bar);
    if (score !== null) found.push({ other, score });
  }
  return found.sort((a, b) => b.score - a.score || 0).map(({ other }) => other);
}
