// Reports how far a run on pictures has come.
import type { XyPlot } from '../plots/plot.ts';
import type { OnProgress } from '../result.ts';

/** Counts a run's steps in the seconds that each was expected to take. */
export class Progress {
  private spent = 0;

  constructor(
    private readonly expectedSeconds: number,
    private readonly onProgress?: OnProgress,
  ) {}

  show(stage: string, curve?: XyPlot): void {
    const done = Math.min(1, this.spent / this.expectedSeconds);
    this.onProgress?.({ stage, done, ...(curve && { curve }) });
  }

  spend(seconds: number): void {
    this.spent += seconds;
  }
}
