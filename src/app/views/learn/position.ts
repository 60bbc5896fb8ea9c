// Where the presenter is. The step is in the address, so Back, a reload and a link all find it.
import { Store } from '../../state/store.ts';

export type TourId = 'papers' | 'invoice';

export interface Position {
  tour: TourId;
  index: number;
}

interface Memory {
  /** Where the plain link to the Tour view leads. */
  last: Position;
  sampleId: string;
  /** The chosen option, by step. Null if the answer was shown without a guess. */
  guesses: Partial<Record<string, number | null>>;
}

/** Outlives the view, for a look at another one in the middle of a talk. */
export const tourMemory = new Store<Memory>({
  last: { tour: 'papers', index: 0 },
  sampleId: 'ordinary',
  guesses: {},
});

export const hashOf = (tour: TourId, index = 0): string => `#tour/${tour}/${index + 1}`;

/** The index may lie past the tour's end. */
export function positionIn(hash: string): Position {
  const [, tour, step = '1'] = /^#tour\/(papers|invoice)(?:\/([1-9]\d*))?/.exec(hash) ?? [];
  return tour ? { tour: tour as TourId, index: Number(step) - 1 } : tourMemory.state.last;
}

/** Steps add nothing to the history, so one Back leaves the tour. */
export function goToStep(tour: TourId, index: number): void {
  location.replace(hashOf(tour, index));
}

export function guess(step: string, option: number | null): void {
  tourMemory.update({ guesses: { [step]: option, ...tourMemory.state.guesses } });
}
