// Learns one decision tree by searching every possible cut.
import { range } from 'd3-array';
import type { Weight } from '../store.ts';
import { growNodes, NODE_WIDTH } from '../tree-nodes.ts';
import type { EncodedRow } from './distinct-row.ts';

/** Bounds the time on tables where each cut peels off a row or two. */
const MAX_DEPTH = 64;
/** Added to both classes' counts, so that a pure leaf has finite odds. */
const SMOOTHING = 0.5;

interface Cut {
  column: number;
  threshold: number;
  impurity: number;
}

const xLogX = (x: number): number => (x > 0 ? x * Math.log(x) : 0);

/** The entropy of the labels, times the rows. */
function impurityOf(rows: number, malware: number): number {
  return xLogX(rows) - xLogX(malware) - xLogX(rows - malware);
}

/** Grows a tree by information gain until its leaves are pure, as CART does. They hold log-odds. */
export function fitTree(samples: EncodedRow[]): Weight {
  const columns = range(samples[0].input.length).map((column) =>
    Float32Array.from(samples, ({ input }) => input[column]),
  );
  const copies = Float64Array.from(samples, (sample) => sample.copies);
  const malwareCopies = Float64Array.from(samples, (sample) => sample.copies * sample.label);
  // Sorted once. A node is the same stretch of each of these.
  const orders = columns.map((values) =>
    Int32Array.from(samples.keys()).sort((a, b) => values[a] - values[b]),
  );
  const spare = new Int32Array(samples.length);

  function bestCut(start: number, end: number, rows: number, malware: number): Cut | null {
    let best = { column: 0, threshold: 0, impurity: Infinity };
    columns.forEach((values, column) => {
      const order = orders[column];
      for (let at = start, rowsBelow = 0, malwareBelow = 0; at < end - 1; at++) {
        rowsBelow += copies[order[at]];
        malwareBelow += malwareCopies[order[at]];
        const here = values[order[at]];
        const next = values[order[at + 1]];
        if (here === next) continue;
        const impurity =
          impurityOf(rowsBelow, malwareBelow) +
          impurityOf(rows - rowsBelow, malware - malwareBelow);
        if (impurity >= best.impurity) continue;
        const middle = Math.fround((here + next) / 2);
        best = { column, threshold: middle < next ? middle : here, impurity };
      }
    });
    return best.impurity < Infinity ? best : null;
  }

  /** Moves the samples below the cut to the front, in order, and says where the others start. */
  function partition(start: number, end: number, { column, threshold }: Cut): number {
    let below = start;
    for (const order of orders) {
      let above = 0;
      below = start;
      for (let at = start; at < end; at++) {
        if (columns[column][order[at]] <= threshold) order[below++] = order[at];
        else spare[above++] = order[at];
      }
      order.set(spare.subarray(0, above), below);
    }
    return below;
  }

  const values = growNodes([0, samples.length], ([start, end], depth) => {
    const members = orders[0].subarray(start, end);
    const [rows, malware] = [copies, malwareCopies].map((counts) =>
      members.reduce((total, sample) => total + counts[sample], 0),
    );
    const mixed = malware > 0 && malware < rows;
    const cut = mixed && depth < MAX_DEPTH ? bestCut(start, end, rows, malware) : null;
    if (!cut) return Math.log((malware + SMOOTHING) / (rows - malware + SMOOTHING));
    const middle = partition(start, end, cut);
    return { ...cut, lower: [start, middle], upper: [middle, end] };
  });
  return { shape: [values.length / NODE_WIDTH, NODE_WIDTH], values };
}
