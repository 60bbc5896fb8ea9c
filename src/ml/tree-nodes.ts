import { range } from 'd3-array';
import type { Weight } from './store.ts';

/**
 * A node is an input's index, a threshold and the place of its upper child; its lower child follows
 * it. A leaf holds its answer in place of the threshold.
 */
export const NODE_WIDTH = 3;
export const LEAF = -1;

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
