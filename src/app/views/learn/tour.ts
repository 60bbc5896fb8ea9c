// What a tour is made of.
import type { JSX } from 'react';

export interface Step {
  /** One word, for the row of steps. */
  name: string;
  /** The room is asked to guess, so going on first shows the answer. */
  asks?: boolean;
  slide: JSX.Element;
}

export interface Tour {
  title: string;
  steps: Step[];
}
