// A labelled observation that a family model learns from.
import type { Observation } from '../../models/family/observation.ts';
import type { Grouped } from '../images/folds.ts';

/** Ordinary programs that are built like the backdoors, and so are the likeliest to be named. */
export const LOOKALIKES = ['32-bit GUI EXE', 'Delphi', 'UPX'] as const;
export type Lookalike = (typeof LOOKALIKES)[number];

export interface FamilySample extends Grouped {
  observation: Observation;
  lookalikes: Lookalike[];
  /** By the header's time stamp, which may be false. */
  year?: number;
}
