// Does long work on the main thread in slices, so that the page stays responsive.
import { useEffect, useState } from 'react';
import type { Steps } from '../../../features/look-alikes.ts';

const SLICE_MS = 10;

/** The latest result, which stays while newer work is under way. `start` must be memoised. */
export function useSteps<Result>(start: (() => Steps<Result>) | null): Result | undefined {
  const [result, setResult] = useState<Result>();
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
  }, [start]);
  return result;
}
