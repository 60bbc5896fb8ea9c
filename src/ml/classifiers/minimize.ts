// Minimizes a smooth function by L-BFGS.
import { dot } from './vectors.ts';

/** How many corrections are kept. */
const MEMORY = 10;
const MAX_HALVINGS = 30;
const SUFFICIENT_DECREASE = 1e-4;
/** Stop when a step lowers the loss by less than this share of it. */
const TOLERANCE = 1e-6;

export type Objective = (point: Float64Array) => { loss: number; gradient: Float64Array };

interface Correction {
  /** How far one step moved the point. */
  s: Float64Array;
  /** How much that changed the gradient. */
  y: Float64Array;
  /** The dot product of the two. */
  curvature: number;
}

function plusTimes(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = a[i] + factor * b[i];
  return result;
}

/** The gradient times the inverse Hessian, as the corrections (latest first) estimate it. */
function twoLoopRecursion(gradient: Float64Array, corrections: Correction[]): Float64Array {
  let direction = gradient;
  const alphas = corrections.map(({ s, y, curvature }) => {
    const alpha = dot(s, direction) / curvature;
    direction = plusTimes(direction, -alpha, y);
    return alpha;
  });
  const [latest] = corrections;
  const scale = latest
    ? latest.curvature / dot(latest.y, latest.y)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  direction = direction.map((value) => value * scale);
  for (let i = corrections.length - 1; i >= 0; i--) {
    const { s, y, curvature } = corrections[i];
    direction = plusTimes(direction, alphas[i] - dot(y, direction) / curvature, s);
  }
  return direction;
}

/** L-BFGS with a backtracking line search. */
export function minimize(
  objective: Objective,
  start: Float64Array,
  maxSteps: number,
): Float64Array {
  let here = { point: start, ...objective(start) };
  let corrections: Correction[] = [];
  for (let count = 0; count < maxSteps; count++) {
    const direction = twoLoopRecursion(here.gradient, corrections);
    const promised = SUFFICIENT_DECREASE * dot(direction, here.gradient);
    let next = here;
    for (let halvings = 0; next === here && halvings < MAX_HALVINGS; halvings++) {
      const point = plusTimes(here.point, -(2 ** -halvings), direction);
      const trial = { point, ...objective(point) };
      if (trial.loss <= here.loss - promised * 2 ** -halvings) next = trial;
    }
    if (here.loss - next.loss <= TOLERANCE * Math.abs(here.loss)) return next.point;
    const s = plusTimes(next.point, -1, here.point);
    const y = plusTimes(next.gradient, -1, here.gradient);
    const curvature = dot(s, y);
    if (curvature > 0) corrections = [{ s, y, curvature }, ...corrections].slice(0, MEMORY);
    here = next;
  }
  return here.point;
}
