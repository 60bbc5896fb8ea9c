// Reads the text that LightGBM saves a binary classifier as.
import { range, sum } from 'd3-array';
import { InputError } from '../../src/common/errors.ts';
import { CATEGORICAL, SPLIT_WIDTH, type BoostedTrees } from '../../src/ml/boosted-trees.ts';

type Fields = Partial<Record<string, string>>;

function fieldsOf(block: string): Fields {
  return Object.fromEntries(block.split('\n').map((line) => line.split('=')));
}

function numbersOf(field = ''): number[] {
  // LightGBM writes "inf" for the threshold of a split that only parts missing values from the rest.
  return field === '' ? [] : field.replaceAll('inf', 'Infinity').split(' ').map(Number);
}

/** The largest float32 that is not above it, so that float32 inputs compare as they did. */
function roundDown(threshold: number): number {
  const rounded = Float32Array.of(threshold);
  if (rounded[0] > threshold) new Int32Array(rounded.buffer)[0] += threshold > 0 ? -1 : 1;
  return rounded[0];
}

/** Each set is a run of 32-bit words, with a bit for each category. */
function categorySets(tree: Fields): number[][] {
  const words = numbersOf(tree.cat_threshold);
  const bounds = numbersOf(tree.cat_boundaries);
  return bounds
    .slice(1)
    .map((end, i) =>
      range(32 * (end - bounds[i])).filter((bit) => (words[bounds[i] + (bit >> 5)] >>> bit) & 1),
    );
}

export function readLightGbm(text: string): BoostedTrees {
  const [header, ...trees] = text
    .split('end of trees')[0]
    .split(/^Tree=\d+$/m)
    .map(fieldsOf);
  if (header.objective !== 'binary sigmoid:1' || trees.some((tree) => tree.is_linear === '1')) {
    throw new InputError('Only a binary LightGBM model with constant leaves can be read.');
  }
  const roots: number[] = [];
  const splits: number[] = [];
  const leaves: number[] = [];
  const categories: number[][] = [];
  for (const tree of trees) {
    const [inputs, thresholds, decisions, lefts, rights, values, counts] = [
      'split_feature',
      'threshold',
      'decision_type',
      'left_child',
      'right_child',
      'leaf_value',
      'leaf_count',
    ].map((name) => numbersOf(tree[name]));
    const firstSplit = splits.length / SPLIT_WIDTH;
    const placeOf = (node: number): number => (node < 0 ? node - leaves.length : node + firstSplit);
    const leavesBelow = (node: number): number[] =>
      node < 0 ? [~node] : [...leavesBelow(lefts[node]), ...leavesBelow(rights[node])];

    roots.push(placeOf(inputs.length > 0 ? 0 : ~0));
    inputs.forEach((input, node) => {
      const below = leavesBelow(node);
      const mean =
        sum(below, (leaf) => values[leaf] * counts[leaf]) / sum(below, (leaf) => counts[leaf]);
      const threshold =
        decisions[node] & CATEGORICAL
          ? categories.length + thresholds[node]
          : roundDown(thresholds[node]);
      splits.push(
        input,
        threshold,
        decisions[node],
        placeOf(lefts[node]),
        placeOf(rights[node]),
        mean,
      );
    });
    leaves.push(...values);
    categories.push(...categorySets(tree));
  }
  return {
    inputCount: Number(header.max_feature_idx) + 1,
    roots: Float32Array.from(roots),
    splits: Float32Array.from(splits),
    leaves: Float32Array.from(leaves),
    categories,
  };
}
