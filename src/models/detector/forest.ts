// Grows and evaluates the detector's extremely randomised trees.
import type { Random } from '../../ml/random.ts';
import type { Example } from '../../ml/training/train-cnn.ts';
import { growNodes, leafValue } from '../../ml/tree-nodes.ts';

/** The share of the inputs that each node tries. */
const INPUTS_TRIED = 0.25;
/** Keeps the odds finite when every tree agrees. */
const DOUBT = 0.01;

interface Cut {
  index: number;
  threshold: number;
  impurity: number;
}

/** Gini impurity, times the rows. */
const impurityOf = (rows: number, malware: number): number => (malware * (rows - malware)) / rows;

/** A cut anywhere between the input's extremes; null if it leaves a side empty. */
function randomCut(
  examples: Example[],
  malware: number,
  index: number,
  random: Random,
): Cut | null {
  let [low, high] = [Infinity, -Infinity];
  for (const { input } of examples) {
    low = Math.min(low, input[index]);
    high = Math.max(high, input[index]);
  }
  const threshold = Math.fround(low + random() * (high - low));
  if (threshold >= high) return null;
  let [above, malwareAbove] = [0, 0];
  for (const { input, target } of examples) {
    if (input[index] <= threshold) continue;
    above++;
    malwareAbove += target;
  }
  const impurity =
    impurityOf(above, malwareAbove) + impurityOf(examples.length - above, malware - malwareAbove);
  return { index, threshold, impurity };
}

function bestCut(examples: Example[], malware: number, random: Random): Cut | null {
  const untried = [...examples[0].input.keys()];
  const fewestLeft = untried.length * (1 - INPUTS_TRIED);
  let best: Cut | null = null;
  while (untried.length > (best ? fewestLeft : 0)) {
    const [index] = untried.splice(Math.floor(random() * untried.length), 1);
    const cut = randomCut(examples, malware, index, random);
    if (cut && cut.impurity < (best?.impurity ?? Infinity)) best = cut;
  }
  return best;
}

/** An extremely randomised tree (Geurts, Ernst and Wehenkel, 2006), grown until its leaves are pure. */
export function growTree(examples: Example[], random: Random): Float32Array {
  return growNodes(examples, (here) => {
    const malware = here.reduce((sum, { target }) => sum + target, 0);
    const cut = malware > 0 && malware < here.length ? bestCut(here, malware, random) : null;
    if (!cut) return malware / here.length;
    const { index: column, threshold } = cut;
    const lower = here.filter(({ input }) => input[column] <= threshold);
    const upper = here.filter(({ input }) => input[column] > threshold);
    return { column, threshold, lower, upper };
  });
}

/** The log-odds of the trees' vote. */
export function forestLogit(forest: Float32Array[], input: Float32Array): number {
  const vote = forest.reduce((sum, tree) => sum + leafValue(tree, input), 0) / forest.length;
  return Math.log((vote + DOUBT) / (1 - vote + DOUBT));
}
