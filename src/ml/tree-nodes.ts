// Decision trees as flat arrays: how they are grown, walked and checked.
import { range } from 'd3-array';
import type { Weight } from './store.ts';

/**
 * A node is an input's index, a threshold and the place of its upper child; its lower child follows
 * it. A leaf holds its answer in place of the threshold.
 */
export const NODE_WIDTH = 3;
export const LEAF = -1;

/** Examples whose value in `column` is at most `threshold` are `lower`, and the others `upper`. */
export interface TreeSplit<Examples> {
  column: number;
  threshold: number;
  lower: Examples;
  upper: Examples;
}

/** Grows a tree depth first. `split` divides a node's examples, or gives a leaf's answer. */
export function growNodes<Examples>(
  all: Examples,
  split: (examples: Examples, depth: number) => TreeSplit<Examples> | number,
): Float32Array {
  const nodes: number[][] = [];
  const grow = (examples: Examples, depth: number): void => {
    const found = split(examples, depth);
    if (typeof found === 'number') return void nodes.push([LEAF, found, 0]);
    const node = [found.column, found.threshold];
    nodes.push(node);
    grow(found.lower, depth + 1);
    node.push(nodes.length);
    grow(found.upper, depth + 1);
  };
  grow(all, 0);
  return Float32Array.from(nodes.flat());
}

export function leafValue(nodes: Float32Array, input: Float32Array): number {
  let at = 0;
  while (nodes[at] !== LEAF) {
    at = input[nodes[at]] <= nodes[at + 1] ? at + NODE_WIDTH : nodes[at + 2] * NODE_WIDTH;
  }
  return nodes[at + 1];
}

/** Whether every path moves on through the nodes, and so ends at a leaf. */
export function isTree({ shape: [count], values }: Weight, columns: number): boolean {
  const within = (value: number, first: number, end: number): boolean =>
    Number.isInteger(value) && value >= first && value < end;
  return range(count).every((node) => {
    const [column, , upper] = values.subarray(node * NODE_WIDTH, (node + 1) * NODE_WIDTH);
    return column === LEAF || (within(column, 0, columns) && within(upper, node + 2, count));
  });
}
