// Evaluates the trees of a LightGBM binary classifier, and says which inputs moved the result.

/** A split is a row of these. A child below zero is a leaf: `~child` is its index. */
export const SPLIT = { input: 0, threshold: 1, decision: 2, left: 3, right: 4, mean: 5 } as const;
export const SPLIT_WIDTH = 6;

/** The bits of LightGBM's `decision_type`. */
export const CATEGORICAL = 1;
const DEFAULT_LEFT = 2;
const ZERO_IS_MISSING = 4;
const NAN_IS_MISSING = 8;
/** LightGBM takes anything this small for zero. */
const TINY = Math.fround(1e-35);

export interface BoostedTrees {
  inputCount: number;
  /** Each tree's first split, or its only leaf. */
  roots: Float32Array;
  splits: Float32Array;
  /** In log-odds, as are the splits' means. */
  leaves: Float32Array;
  /** Those that go left at each categorical split, whose threshold is an index into this. */
  categories: number[][];
}

export interface Prediction {
  probability: number;
  /** For each input, in log-odds: how far its splits moved the mean on the way down (Saabas). */
  contributions: Float64Array;
}

function goesLeft({ splits, categories }: BoostedTrees, row: number, given: number): boolean {
  const decision = splits[row + SPLIT.decision];
  const threshold = splits[row + SPLIT.threshold];
  if (decision & CATEGORICAL) return categories[threshold].includes(Math.trunc(given));
  // False for NaN too, which counts as zero unless the split has a way for it.
  const value = Math.abs(given) > TINY ? given : 0;
  const isMissing =
    decision & NAN_IS_MISSING ? Number.isNaN(given) : decision & ZERO_IS_MISSING && value === 0;
  return isMissing ? (decision & DEFAULT_LEFT) !== 0 : value <= threshold;
}

export function predictTrees(trees: BoostedTrees, inputs: Float32Array): Prediction {
  const { roots, splits, leaves } = trees;
  const contributions = new Float64Array(trees.inputCount);
  let logOdds = 0;
  for (let tree = 0; tree < roots.length; tree++) {
    let node = roots[tree] | 0;
    while (node >= 0) {
      const row = node * SPLIT_WIDTH;
      const input = splits[row + SPLIT.input] | 0;
      node = splits[row + (goesLeft(trees, row, inputs[input]) ? SPLIT.left : SPLIT.right)] | 0;
      const mean = node < 0 ? leaves[~node] : splits[node * SPLIT_WIDTH + SPLIT.mean];
      contributions[input] += mean - splits[row + SPLIT.mean];
    }
    logOdds += leaves[~node];
  }
  return { probability: 1 / (1 + Math.exp(-logOdds)), contributions };
}
