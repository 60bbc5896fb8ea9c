// What a tour is made of.
import type { JSX } from 'react';

export interface Step {
  /** One word, for the row of steps. */
  name: string;
  /** The step is a question, so moving forward shows the answer first. */
  asks?: boolean;
  slide: JSX.Element;
}

export interface Tour {
  title: string;
  steps: Step[];
}
