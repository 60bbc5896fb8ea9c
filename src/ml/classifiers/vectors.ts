// Small helpers for vectors, and for storing them as weights.
import type { Weight } from '../store.ts';

export type Vector = Float32Array | Float64Array | number[];

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function cosine(a: Vector, b: Vector): number {
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export function squaredDistance(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

export function softmax(logits: number[]): number[] {
  const highest = Math.max(...logits);
  const powers = logits.map((logit) => Math.exp(logit - highest));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

export function argmax(values: number[]): number {
  return values.indexOf(Math.max(...values));
}

export function vectorOf(values: Vector): Weight {
  return { shape: [values.length], values: Float32Array.from(values) };
}

export function matrixOf(rows: Vector[]): Weight {
  const values = new Float32Array(rows.length * rows[0].length);
  rows.forEach((row, i) => values.set(row, i * row.length));
  return { shape: [rows.length, rows[0].length], values };
}

export function rowsOf({ shape: [height, width], values }: Weight): Float32Array[] {
  return Array.from({ length: height }, (_, i) => values.subarray(i * width, (i + 1) * width));
}
