// Back and Forward. The browser's history holds only a random key, and never a file's name.
import type { Scan } from './scan.ts';
import { Store } from './store.ts';

/** The least recently visited places are dropped to free memory, and lead to the start screen. */
const MAX_PLACES = 100;
const MAX_SCANS = 5;
/** Set in a place's memory once another view lies between it and where it was opened from. */
const LEFT_BY_LINK = 'left by a link';

/** One screen of the Analyze view: the start, a scan, or a file in a scan. */
export interface Place {
  key: string;
  scan?: Scan;
  file?: { origin: number; route: number[] };
  /** For a file: the list or the report that it was opened from. */
  from?: Place;
  notice?: string;
  /** Filters, open panels, scroll and focus, for the way back. */
  memory: Map<string, unknown>;
}

const places = new Map<string, Place>();

function newPlace(what: Omit<Place, 'key' | 'memory'>): Place {
  const place = { ...what, key: Math.random().toString(36).slice(2), memory: new Map() };
  places.set(place.key, place);
  // A decoded selection is small, and must not push out the file that it came from.
  const droppedScans = knownScans()
    .filter(({ files }) => !files[0].parent)
    .slice(0, -MAX_SCANS);
  for (const { key, scan } of places.values()) {
    if (places.size > MAX_PLACES || (scan && droppedScans.includes(scan))) places.delete(key);
  }
  return place;
}

/** Ordered by last visit, the most recent last. */
export function knownScans(): Scan[] {
  return [...new Set([...places.values()].flatMap(({ scan }) => scan ?? []))];
}

export const navigation = new Store({ hash: location.hash, place: newPlace({}) });

/** Identifies an element on its screen, in a way that survives a re-render. */
export function focusKeyOf(element: Element): string {
  return `${element.tagName} ${element.getAttribute('aria-label') ?? element.textContent.slice(0, 300)}`;
}

function leaveFor(place: Place): void {
  const { hash, place: left } = navigation.state;
  const focused = document.activeElement;
  left.memory.set(`scroll ${hash || '#analyze'}`, scrollY);
  if (focused?.matches('main *')) left.memory.set('focus', focusKeyOf(focused));
  // Marks it as recently used, or opening a hundred of a list's files would drop the list.
  places.delete(place.key);
  places.set(place.key, place);
  navigation.set({ hash: location.hash, place });
}

function push(place: Place): void {
  history.pushState(place.key, '', '#analyze');
  leaveFor(place);
}

export function go(what: Omit<Place, 'key' | 'from' | 'memory'>): void {
  const isInside = what.file ?? what.scan?.files[0].parent;
  push(newPlace({ ...what, from: isInside ? navigation.state.place : undefined }));
}

/** Returns to where a file was opened from, even if other views have been visited since. */
export function goBack(): void {
  const { from, memory } = navigation.state.place;
  if (from && memory.has(LEFT_BY_LINK)) push(from);
  else history.back();
}

export function followHistory(): void {
  history.scrollRestoration = 'manual';
  history.replaceState(navigation.state.place.key, '');
  addEventListener('popstate', ({ state: key }) => {
    // A link to another view makes an entry with no key, and leaves the Analyze view as it was.
    const place = key === null ? navigation.state.place : (places.get(key) ?? newPlace({}));
    if (key === null) place.memory.set(LEFT_BY_LINK, true);
    history.replaceState(place.key, '');
    leaveFor(place);
  });
}
