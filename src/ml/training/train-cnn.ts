// Trains the 1D network with AdamW.
import type { Random } from '../random.ts';
import { layerSizes, stackSamples, type CnnShape, type CnnWeights } from './cnn.ts';
import { gradients, type DropoutMask } from './gradients.ts';

export interface Example {
  /** length x channels values, position by position. */
  input: Float32Array;
  /** From 0 (ordinary) to 1 (malware). */
  target: number;
}

export interface TrainingPlan {
  steps: number;
  batchSize: number;
  /** At the first step; it falls to 0 along a cosine. */
  learningRate: number;
  /** The share of the steps over which the rate first climbs from 0. */
  warmUp?: number;
  /** Decoupled, as in AdamW. */
  weightDecay: number;
  dropout: number;
}

const ADAM = { mean: 0.9, square: 0.999, epsilon: 1e-8 };

/** Glorot-uniform kernels and zero biases, as Keras starts. */
export function initialWeights(shape: CnnShape, random: Random): CnnWeights {
  return layerSizes(shape).map(({ inputs, outputs }) => {
    const limit = Math.sqrt(6 / (inputs + outputs));
    return {
      kernel: Float32Array.from({ length: inputs * outputs }, () => (2 * random() - 1) * limit),
      bias: new Float32Array(outputs),
    };
  });
}

/** Masks are random stretches of one pool: drawing each afresh would take most of the time. */
function dropoutMasks(rate: number, random: Random): DropoutMask {
  let pool = new Float32Array();
  return (size) => {
    if (pool.length < 2 * size) {
      pool = Float32Array.from({ length: 2 * size }, () => (random() < rate ? 0 : 1 / (1 - rate)));
    }
    const start = Math.floor(random() * (pool.length - size));
    return pool.subarray(start, start + size);
  };
}

type Update = (gradient: Float32Array, step: number, rate: number) => void;

/** Updates `values` in place. A plain loop is several times faster than a dozen small tensor ops. */
export function adamW(values: Float32Array, decay: number): Update {
  const means = new Float64Array(values.length);
  const squares = new Float64Array(values.length);
  return (gradient, step, rate) => {
    const stride = (rate * Math.sqrt(1 - ADAM.square ** step)) / (1 - ADAM.mean ** step);
    const kept = 1 - rate * decay;
    for (let i = 0; i < values.length; i++) {
      means[i] += (1 - ADAM.mean) * (gradient[i] - means[i]);
      squares[i] += (1 - ADAM.square) * (gradient[i] * gradient[i] - squares[i]);
      values[i] = values[i] * kept - (stride * means[i]) / (Math.sqrt(squares[i]) + ADAM.epsilon);
    }
  };
}

function rateAt(step: number, { learningRate, steps, warmUp = 0 }: TrainingPlan): number {
  const rate = (learningRate * (1 + Math.cos((Math.PI * (step - 1)) / steps))) / 2;
  return rate * Math.min(1, step / (warmUp * steps));
}

export interface Trainer {
  /** Each step changes them in place. */
  weights: CnnWeights;
  /** Takes the plan's next step, and gives the logits that the examples had before it. */
  step(examples: Example[]): Promise<Float32Array>;
}

/** A new network on the WASM back end. The same `random` and examples give the same weights. */
export function createTrainer(shape: CnnShape, plan: TrainingPlan, random: Random): Trainer {
  const weights = initialWeights(shape, random);
  const mask = dropoutMasks(plan.dropout, random);
  const updates = weights.map(({ kernel, bias }) => ({
    kernel: adamW(kernel, plan.weightDecay),
    bias: adamW(bias, 0),
  }));
  let step = 0;
  return {
    weights,
    async step(examples) {
      const batch = {
        inputs: stackSamples(examples.map(({ input }) => input)),
        targets: Float32Array.from(examples, ({ target }) => target),
      };
      const rate = rateAt(++step, plan);
      const { layers, logits } = await gradients(shape, weights, batch, mask);
      layers.forEach(({ kernel, bias }, i) => {
        updates[i].kernel(kernel, step, rate);
        updates[i].bias(bias, step, rate);
      });
      return logits;
    },
  };
}

/** Runs a whole plan. `nextExample` decides what it sees, such as weighted and augmented draws. */
export async function trainCnn(
  shape: CnnShape,
  plan: TrainingPlan,
  nextExample: () => Example,
  random: Random,
): Promise<CnnWeights> {
  const trainer = createTrainer(shape, plan, random);
  for (let step = 0; step < plan.steps; step++) {
    await trainer.step(Array.from({ length: plan.batchSize }, nextExample));
  }
  return trainer.weights;
}
