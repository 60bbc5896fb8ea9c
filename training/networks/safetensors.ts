// Reads a checkpoint in the safetensors format.
import type { Weights } from '../../src/ml/store.ts';

const LENGTH_BYTES = 8;

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface Checkpoint {
  weights: Weights;
  metadata: Record<string, string>;
}

/** The float tensors of a checkpoint. The rest are batch norm's step counters. */
export function readSafetensors(bytes: Buffer): Checkpoint {
  const start = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
  const { __metadata__: metadata, ...entries } = JSON.parse(
    bytes.toString('utf8', LENGTH_BYTES, start),
  );
  const weights: Weights = {};
  for (const [name, entry] of Object.entries<Entry>(entries)) {
    if (entry.dtype !== 'F32') continue;
    const [from, to] = entry.data_offsets;
    const { buffer } = new Uint8Array(bytes.subarray(start + from, start + to));
    weights[name] = { shape: entry.shape, values: new Float32Array(buffer) };
  }
  return { weights, metadata };
}
