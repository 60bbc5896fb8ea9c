// What a tour is made of.
import type { JSX } from 'react';

export interface Step {
  /** One word, for the row of steps. */
  name: string;
  /** The step is a question, so moving forward shows the answer first. */
  asks?: boolean;
  /** Moves the step's own control on or back for a clicker. False once it is at its end. */
  turn?(by: number): boolean;
  slide: JSX.Element;
}

export interface Tour {
  title: string;
  steps: Step[];
}
