// Where the presenter is. The step is in the address, so Back, a reload and a link all find it.
import { Store } from '../../state/store.ts';

export type TourId = 'invoice' | 'papers' | 'exercise';

export interface Position {
  tour: TourId;
  index: number;
}

interface Memory {
  /** Where the plain link to the Tour view leads. */
  last: Position;
  sampleId: string;
  /** The index of the synthetic file that is being named, and how much of another is mixed in. */
  newFile: number;
  saltPercent: number;
  /** The chosen option, by step. Null if the answer was shown without a guess. */
  guesses: Partial<Record<string, number | null>>;
}

/** Outlives the view, for a look at another one in the middle of a talk. */
export const tourMemory = new Store<Memory>({
  last: { tour: 'invoice', index: 0 },
  sampleId: 'ordinary',
  newFile: 0,
  saltPercent: 0,
  guesses: {},
});

export const hashOf = (tour: TourId, index = 0): string => `#tour/${tour}/${index + 1}`;

/** The index may lie past the tour's end. */
export function positionIn(hash: string): Position {
  const [, tour, step = '1'] =
    /^#tour\/(papers|invoice|exercise)(?:\/([1-9]\d*))?/.exec(hash) ?? [];
  return tour ? { tour: tour as TourId, index: Number(step) - 1 } : tourMemory.state.last;
}

/** Steps add nothing to the history, so one Back leaves the tour. */
export function goToStep(tour: TourId, index: number): void {
  location.replace(hashOf(tour, index));
}

/** For a step whose control a clicker must reach: each press moves to the next of `stops`, while there is one. */
export function turnThrough<Key extends 'sampleId' | 'newFile' | 'saltPercent'>(
  key: Key,
  stops: Memory[Key][],
): (by: number) => boolean {
  return (by) => {
    const now = tourMemory.state[key];
    const isOnward = (stop: Memory[Key], at: number): boolean =>
      by * (typeof stop === 'number' ? stop - Number(now) : at - stops.indexOf(now)) > 0;
    const next = by > 0 ? stops.find(isOnward) : stops.findLast(isOnward);
    if (next !== undefined) tourMemory.update({ [key]: next });
    return next !== undefined;
  };
}

export function guess(step: string, option: number | null): void {
  tourMemory.update({ guesses: { [step]: option, ...tourMemory.state.guesses } });
}
