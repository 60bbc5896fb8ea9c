import { dot } from './vectors.ts';

const REMEMBERED_STEPS = 10;
const MAX_HALVINGS = 30;
const SUFFICIENT_DECREASE = 1e-4;
/** Stop when a step lowers the loss by less than this share of it. */
const TOLERANCE = 1e-6;

export type Objective = (point: Float64Array) => { loss: number; gradient: Float64Array };

interface Step {
  move: Float64Array;
  turn: Float64Array;
  curvature: number;
}

function plusTimes(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = a[i] + factor * b[i];
  return result;
}

/** The gradient times the inverse curvature that the remembered steps, latest first, imply. */
function ascent(gradient: Float64Array, steps: Step[]): Float64Array {
  let direction = gradient;
  const shares = steps.map(({ move, turn, curvature }) => {
    const share = dot(move, direction) / curvature;
    direction = plusTimes(direction, -share, turn);
    return share;
  });
  const [latest] = steps;
  const scale = latest
    ? latest.curvature / dot(latest.turn, latest.turn)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  direction = direction.map((value) => value * scale);
  for (let i = steps.length - 1; i >= 0; i--) {
    const { move, turn, curvature } = steps[i];
    direction = plusTimes(direction, shares[i] - dot(turn, direction) / curvature, move);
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
  let steps: Step[] = [];
  for (let count = 0; count < maxSteps; count++) {
    const direction = ascent(here.gradient, steps);
    const promised = SUFFICIENT_DECREASE * dot(direction, here.gradient);
    let next = here;
    for (let halvings = 0; next === here && halvings < MAX_HALVINGS; halvings++) {
      const point = plusTimes(here.point, -(2 ** -halvings), direction);
      const trial = { point, ...objective(point) };
      if (trial.loss <= here.loss - promised * 2 ** -halvings) next = trial;
    }
    if (here.loss - next.loss <= TOLERANCE * Math.abs(here.loss)) return next.point;
    const move = plusTimes(next.point, -1, here.point);
    const turn = plusTimes(next.gradient, -1, here.gradient);
    const curvature = dot(move, turn);
    if (curvature > 0) steps = [{ move, turn, curvature }, ...steps].slice(0, REMEMBERED_STEPS);
    here = next;
  }
  return here.point;
}
