// A choice of tours, their steps, and the slide on show.
import { useEffect, type JSX } from 'react';
import { navigation } from '../../state/navigation.ts';
import { useStore } from '../../state/store.ts';
import { EXERCISE_TOUR } from './exercise-tour.tsx';
import { INVOICE_TOUR } from './invoice-tour.tsx';
import { PAPERS_TOUR } from './papers-tour.tsx';
import {
  goToStep,
  guess,
  hashOf,
  positionIn,
  tourMemory,
  type Position,
  type TourId,
} from './position.ts';
import type { Step, Tour } from './tour.ts';
import { useClicker } from './use-clicker.ts';
import { endDemo } from './demo.ts';

const TOURS: Record<TourId, Tour> = {
  invoice: INVOICE_TOUR,
  papers: PAPERS_TOUR,
  exercise: EXERCISE_TOUR,
};

function stepIn(hash: string): Position & { step: Step; isLast: boolean } {
  const { tour, index: wanted } = positionIn(hash);
  const { steps } = TOURS[tour];
  const index = Math.min(wanted, steps.length - 1);
  return { tour, index, step: steps[index], isLast: index === steps.length - 1 };
}

const isUnanswered = ({ asks, name }: Step): boolean =>
  Boolean(asks) && !(name in tourMemory.state.guesses);

/** A clicker has no other way from one tour to the next. */
function goToNeighbour(tour: TourId, by: number): void {
  const ids = Object.keys(TOURS) as TourId[];
  const next = ids[ids.indexOf(tour) + by];
  if (next) goToStep(next, by > 0 ? 0 : TOURS[next].steps.length - 1);
}

function move(by: number): void {
  // From the address, as a quick second press may come before the view is drawn again.
  const { tour, index, step } = stepIn(location.hash);
  if (by > 0 && isUnanswered(step)) guess(step.name, null);
  else if (TOURS[tour].steps[index + by]) goToStep(tour, index + by);
  else goToNeighbour(tour, by);
}

export function Tours(): JSX.Element {
  const { hash } = useStore(navigation);
  const { tour, index, step, isLast } = stepIn(hash);
  useStore(tourMemory);
  useClicker((by) => stepIn(location.hash).step.turn?.(by) || move(by));
  useEffect(() => {
    tourMemory.update({ last: { tour, index } });
    // The plain link names no step, so a reload would lose it.
    if (location.hash === '#tour') goToStep(tour, index);
    scrollTo(0, 0);
  }, [hash, tour, index]);
  useEffect(() => endDemo, []);

  const forward = isUnanswered(step) ? 'Show the answer' : 'Next';
  const startAgain = (): void => {
    tourMemory.update(
      tour === 'papers' ? { sampleId: 'ordinary', newFile: 0, saltPercent: 0 } : { guesses: {} },
    );
    goToStep(tour, 0);
  };
  return (
    <div className="tour">
      <nav aria-label="Tours">
        {(Object.keys(TOURS) as TourId[]).map((id) => (
          <a key={id} href={hashOf(id)} aria-current={id === tour || undefined}>
            {TOURS[id].title}
          </a>
        ))}
      </nav>
      <div className="actions turn">
        {index > 0 && <button onClick={() => move(-1)}>Back</button>}
        <button className="primary" onClick={isLast ? startAgain : () => move(1)}>
          {isLast ? 'Start again' : forward}
        </button>
      </div>
      <div className="steps" role="group" aria-label="Steps">
        {TOURS[tour].steps.map(({ name }, at) => (
          <button key={name} aria-pressed={at === index} onClick={() => goToStep(tour, at)}>
            {at + 1}. {name}
          </button>
        ))}
      </div>
      {step.slide}
    </div>
  );
}
