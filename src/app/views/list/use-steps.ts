// Does long work on the main thread in slices, so that the page stays responsive.
import { useEffect } from 'react';
import type { Steps } from '../../../features/look-alikes.ts';
import { useRemembered } from '../ui/use-remembered.ts';

const SLICE_MS = 10;

/**
 * The latest result, which stays while newer work is under way. It is remembered under `key`, so that
 * the page is as long as before when the user comes back. `start` must be memoised.
 */
export function useSteps<Result>(
  key: string,
  start: (() => Steps<Result>) | null,
): Result | undefined {
  const [result, setResult] = useRemembered<Result | undefined>(key, undefined);
  useEffect(() => {
    if (!start) return;
    const steps = start();
    let timer = setTimeout(function slice() {
      const until = performance.now() + SLICE_MS;
      let step = steps.next();
      while (!step.done && performance.now() < until) step = steps.next();
      if (step.done) setResult(step.value);
      else timer = setTimeout(slice);
    });
    return () => clearTimeout(timer);
  }, [start, setResult]);
  return result;
}
