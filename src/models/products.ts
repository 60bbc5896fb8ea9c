import { getBackend, matMul, setBackend, tensor2d, tidy } from '@tensorflow/tfjs-core';
import { dot, matrixOf, rowsOf } from './classifiers/vectors.ts';
import type { Weight } from './store.ts';
import { startWasm } from './wasm.ts';

/** Rows at a time, which bounds the WebAssembly heap: it never shrinks. */
const TILE_ROWS = 1024;
/** With fewer rows than this, copying the other side costs more than the vector unit saves. */
const LEAST_ROWS = 8;

export function columnsOf(rows: ArrayLike<number>[]): Float32Array[] {
  return rowsOf(transposed(rows));
}

function transposed(rows: ArrayLike<number>[]): Weight {
  const [height, width] = [rows.length, rows[0].length];
  const values = new Float32Array(height * width);
  for (let y = 0; y < height; y++) {
    const row = rows[y];
    for (let x = 0; x < width; x++) values[x * height + y] = row[x];
  }
  return { shape: [width, height], values };
}

function multiply(a: Weight, b: Weight): Float32Array[] {
  const [left, right] = [a, b].map(({ shape }) => shape as [number, number]);
  const product = tidy(() =>
    matMul(tensor2d(a.values, left), tensor2d(b.values, right)).dataSync(),
  );
  return rowsOf({ shape: [left[0], right[1]], values: product as Float32Array });
}

/** `result[i][j]` is the dot product of `a[i]` and `b[j]`. Ten times faster inside `onWasm`. */
export function dotProducts(a: Float32Array[], b: Float32Array[]): Float32Array[] {
  if (a.length < LEAST_ROWS || getBackend() !== 'wasm') {
    return a.map((row) => Float32Array.from(b, (other) => dot(row, other)));
  }
  const result = a.map(() => new Float32Array(b.length));
  for (let column = 0; column < b.length; column += TILE_ROWS) {
    const right = transposed(b.slice(column, column + TILE_ROWS));
    for (let row = 0; row < a.length; row += TILE_ROWS) {
      const tile = multiply(matrixOf(a.slice(row, row + TILE_ROWS)), right);
      tile.forEach((values, i) => result[row + i].set(values, column));
    }
  }
  return result;
}

/** Fitting takes many small steps, each read back at once: slow on a GPU, and not repeatable. */
export async function onWasm<T>(work: () => T): Promise<T> {
  const previous = getBackend();
  await startWasm();
  try {
    return work();
  } finally {
    if (previous) await setBackend(previous);
  }
}
