// Dot products, distances and kernels of many rows at once, on WebAssembly where that pays.
import {
  add,
  getBackend,
  matMul,
  setBackend,
  tensor2d,
  tidy,
  type Tensor2D,
} from '@tensorflow/tfjs-core';
import { dot, matrixOf, rowsOf } from './vectors.ts';
import type { Weight } from '../store.ts';
import { startWasm } from '../wasm.ts';

/** Rows at a time, which bounds the WebAssembly heap: it never shrinks. */
const TILE_ROWS = 1000;
/** Columns at a time, so that a tile stays in the processor's cache. */
const TILE_DEPTH = 256;
/** For fewer, or for a single row, copying costs more than the vector unit saves. */
const LEAST_PRODUCTS = 256;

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

function multiply(a: Float32Array[], b: Float32Array[]): Float32Array[] {
  const tensorOf = ({ values, shape }: Weight): Tensor2D => tensor2d(values, [shape[0], shape[1]]);
  let total: Tensor2D | undefined;
  for (let from = 0; from < a[0].length; from += TILE_DEPTH) {
    const [left, right] = [a, b].map((rows) =>
      rows.map((row) => row.subarray(from, from + TILE_DEPTH)),
    );
    const earlier = total;
    total = tidy(() => {
      const part = matMul<Tensor2D>(tensorOf(matrixOf(left)), tensorOf(transposed(right)));
      return earlier ? add<Tensor2D>(earlier, part) : part;
    });
    earlier?.dispose();
  }
  const values = total!.dataSync<'float32'>();
  total!.dispose();
  return rowsOf({ shape: [a.length, b.length], values });
}

/** `result[i][j]` is the dot product of `a[i]` and `b[j]`. Ten times faster inside `onWasm`. */
export function dotProducts(a: Float32Array[], b: Float32Array[]): Float32Array[] {
  if (a.length * b.length < LEAST_PRODUCTS || a.length === 1 || getBackend() !== 'wasm') {
    return a.map((row) => Float32Array.from(b, (other) => dot(row, other)));
  }
  const result = a.map(() => new Float32Array(b.length));
  for (let column = 0; column < b.length; column += TILE_ROWS) {
    for (let row = 0; row < a.length; row += TILE_ROWS) {
      const tile = multiply(a.slice(row, row + TILE_ROWS), b.slice(column, column + TILE_ROWS));
      tile.forEach((values, i) => result[row + i].set(values, column));
    }
  }
  return result;
}

/** The rows' dot products with each other, for half the work. */
export function gramMatrix(rows: Float32Array[]): Float32Array[] {
  const gram = rows.map(() => new Float32Array(rows.length));
  for (let first = 0; first < rows.length; first += TILE_ROWS) {
    const band = dotProducts(rows.slice(first), rows.slice(first, first + TILE_ROWS));
    band.forEach((values, i) => gram[first + i].set(values, first));
    columnsOf(band).forEach((values, i) => gram[first + i].set(values, first));
  }
  return gram;
}

/** Overwrites the dot products of `a` and `b` with their squared distances. */
export function asSquaredDistances(
  products: Float32Array[],
  a: Float32Array[],
  b: Float32Array[],
): Float32Array[] {
  const others = Float64Array.from(b, (row) => dot(row, row));
  products.forEach((row, i) => {
    const own = dot(a[i], a[i]);
    for (let j = 0; j < row.length; j++) row[j] = Math.max(0, own + others[j] - 2 * row[j]);
  });
  return products;
}

/** Overwrites the dot products of `a` and `b` with the RBF kernel, at a width for standardized features. */
export function rbfKernel(
  products: Float32Array[],
  a: Float32Array[],
  b: Float32Array[],
): Float32Array[] {
  const width = b[0].length;
  for (const row of asSquaredDistances(products, a, b)) {
    for (let i = 0; i < row.length; i++) row[i] = Math.exp(-row[i] / width);
  }
  return products;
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
