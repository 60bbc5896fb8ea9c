// Matrix helpers for training.
// On WASM, tfjs's transpose, slice and sum down columns cost more than all of a step's multiplying.
// These give the same values sooner, working in that back end's own memory.
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

function derive(
  matrix: tf.Tensor,
  shape: number[],
  fill: (from: Float32Array, to: Float32Array) => void,
): tf.Tensor {
  const wasm = tf.backend() as BackendWasm;
  const output = wasm.makeOutput(shape, 'float32');
  const [from, to] = [matrix, output].map((tensor) => wasm.typedArrayFromHeap(tensor));
  fill(from as Float32Array, to as Float32Array);
  return tf.engine().makeTensorFromTensorInfo(output);
}

function transpose(from: Float32Array, to: Float32Array, rows: number, columns: number): void {
  let row = 0;
  // Four rows at a time, so that the scattered writes come in runs.
  for (; row + 4 <= rows; row += 4) {
    for (let at = row * columns, out = row; out < to.length; at++, out += rows) {
      to[out] = from[at];
      to[out + 1] = from[at + columns];
      to[out + 2] = from[at + 2 * columns];
      to[out + 3] = from[at + 3 * columns];
    }
  }
  for (; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      to[column * rows + row] = from[row * columns + column];
    }
  }
}

export function transposed(matrix: tf.Tensor): tf.Tensor {
  const [rows, columns] = matrix.shape;
  return derive(matrix, [columns, rows], (from, to) => transpose(from, to, rows, columns));
}

export function columnSums(matrix: tf.Tensor): tf.Tensor {
  const columns = matrix.shape[1] as number;
  return derive(matrix, [columns], (from, to) => {
    to.fill(0);
    for (let start = 0; start < from.length; start += columns) {
      for (let column = 0; column < columns; column++) to[column] += from[start + column];
    }
  });
}

/** A convolution's reach: `kernelSize` positions around each of a sample's `length`. */
interface Sliding {
  length: number;
  kernelSize: number;
}

/** Calls `visit` for each window, the last first, with the stretch that it covers of the sequences. */
function eachWindow(
  { length, kernelSize }: Sliding,
  [count, width]: number[],
  visit: (inWindows: number, start: number, end: number) => void,
): void {
  const [channels, reach] = [width / kernelSize, (kernelSize - 1) / 2];
  for (let row = count - 1; row >= 0; row--) {
    const before = Math.min(reach, row % length);
    const after = Math.min(reach, length - 1 - (row % length));
    const inWindows = row * width + (reach - before) * channels;
    visit(inWindows, (row - before) * channels, (row + after + 1) * channels);
  }
}

/** A row of `width` values for each position of `x`: its window, with zeros beyond the ends. */
export function windowsOf(sliding: Sliding, x: tf.Tensor, width: number): tf.Tensor {
  const shape = [(x.size * sliding.kernelSize) / width, width];
  return derive(x, shape, (from, to) => {
    to.fill(0);
    eachWindow(sliding, shape, (at, start, end) => to.set(from.subarray(start, end), at));
  });
}

/** The reverse of `windowsOf`: each window hands its error back to the positions that it covers. */
export function foldWindows(sliding: Sliding, windows: tf.Tensor): tf.Tensor {
  return derive(windows, [windows.size / sliding.kernelSize], (from, to) => {
    to.fill(0);
    eachWindow(sliding, windows.shape, (at, start, end) => {
      for (let i = start; i < end; i++) to[i] += from[at++];
    });
  });
}

/** `a` times the transpose of `b`. Only the one with fewer rows is moved about. */
export function timesTransposed(a: tf.Tensor, b: tf.Tensor): tf.Tensor {
  return a.shape[0] < b.shape[0]
    ? transposed(tf.matMul(b, transposed(a)))
    : tf.matMul(a, transposed(b));
}
