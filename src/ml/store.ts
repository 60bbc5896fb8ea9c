// The stored form of every model: a JSON manifest and a file of weights.
import { hashOf } from '../bytes/hash.ts';
import { z } from 'zod';
import { InputError } from '../common/errors.ts';

// The page's policy forbids eval, which zod would otherwise try.
z.config({ jitless: true });

const FORMAT = 1;
const MANIFEST_FILE = 'manifest.json';
const WEIGHTS_FILE = 'weights.bin';
const INT8_MAX = 127;
const FLOAT_BYTES = 4;
const MAX_RANK = 6;

/** Reads a file below the models folder. Rejects with an InputError if it is not there. */
export type ModelFiles = (path: string) => Promise<Uint8Array>;

export function missingModelFile(path: string): InputError {
  return new InputError(
    `This copy of Bytelens was built without the ${path.split('/')[0]} weights.`,
  );
}

export function blobFiles(blobs: Partial<Record<string, Blob>>): ModelFiles {
  return async (path) => {
    if (!blobs[path]) throw missingModelFile(path);
    return new Uint8Array(await blobs[path].arrayBuffer());
  };
}

export interface Weight {
  shape: number[];
  values: Float32Array;
}

export type Weights = Record<string, Weight>;

/** `int8` has one float scale for each index of the last axis, stored before the values. */
export type Encoding = 'float32' | 'int8';

const Manifest = z.looseObject({
  format: z.number(),
  id: z.string(),
  weights: z.object({
    sha256: z.string(),
    bytes: z.number(),
    tensors: z.array(
      z.object({
        name: z.string(),
        shape: z.array(z.int().nonnegative()).max(MAX_RANK),
        encoding: z.enum(['float32', 'int8']),
      }),
    ),
  }),
});

/** What every manifest.json holds beside its model's own fields. */
export type Manifest = Pick<z.infer<typeof Manifest>, 'format' | 'id' | 'weights'>;

export function damaged(id: string, how: string): InputError {
  return new InputError(`The ${id} model is damaged: ${how}.`);
}

function encode({ shape, values }: Weight, encoding: Encoding): (Float32Array | Int8Array)[] {
  if (encoding === 'float32') return [values];
  const scales = new Float32Array(shape[shape.length - 1]);
  values.forEach((value, i) => {
    const channel = i % scales.length;
    scales[channel] = Math.max(scales[channel], Math.abs(value) / INT8_MAX);
  });
  const steps = values.map((value, i) => Math.round(value / (scales[i % scales.length] || 1)));
  return [scales, new Int8Array(steps)];
}

function scaled(steps: Int8Array, scales: Float32Array): Float32Array {
  const values = new Float32Array(steps.length);
  for (let row = 0; row < steps.length; row += scales.length) {
    for (let i = 0; i < scales.length; i++) values[row + i] = steps[row + i] * scales[i];
  }
  return values;
}

function decode(bytes: Uint8Array, { id, weights: { tensors } }: Manifest): Weights {
  let offset = 0;
  const take = (length: number): ArrayBuffer => {
    if (!(offset + length <= bytes.length)) throw damaged(id, 'it has fewer weights than it lists');
    // Copied, because a typed array needs an aligned start.
    return new Uint8Array(bytes.subarray(offset, (offset += length))).buffer;
  };
  const weights: Weights = {};
  for (const { name, shape, encoding } of tensors) {
    const count = shape.reduce((product, length) => product * length, 1);
    if (encoding === 'float32') {
      weights[name] = { shape, values: new Float32Array(take(count * FLOAT_BYTES)) };
      continue;
    }
    const scales = new Float32Array(take(shape[shape.length - 1] * FLOAT_BYTES));
    const values = scaled(new Int8Array(take(count)), scales);
    weights[name] = { shape, values };
  }
  return weights;
}

/** The files of a model, by their path below the models folder. */
export async function packModel(
  id: string,
  fields: object,
  weights: Weights,
  encodingOf: (name: string, weight: Weight) => Encoding = () => 'float32',
): Promise<Record<string, Uint8Array>> {
  const tensors = Object.entries(weights).map(([name, weight]) => ({
    name,
    shape: weight.shape,
    encoding: encodingOf(name, weight),
  }));
  const parts = tensors.flatMap(({ name, encoding }) => encode(weights[name], encoding));
  const bytes = new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer());
  const manifest: Manifest = {
    format: FORMAT,
    id,
    ...fields,
    weights: { sha256: await hashOf('SHA-256', bytes), bytes: bytes.length, tensors },
  };
  return {
    [`${id}/${WEIGHTS_FILE}`]: bytes,
    [`${id}/${MANIFEST_FILE}`]: new TextEncoder().encode(`${JSON.stringify(manifest)}\n`),
  };
}

function parseManifest(id: string, bytes: Uint8Array): Manifest {
  try {
    return Manifest.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw damaged(id, 'its manifest is not valid');
  }
}

/** Reads a model, and checks its weights against their hash. `Fields` are the caller's to check. */
export async function readModel<Fields>(
  files: ModelFiles,
  id: string,
): Promise<{ manifest: Manifest & Fields; weights: Weights }> {
  const manifest = parseManifest(id, await files(`${id}/${MANIFEST_FILE}`)) as Manifest & Fields;
  if (manifest.format !== FORMAT) {
    throw new InputError(`The ${id} model was saved by another version of Bytelens.`);
  }
  const bytes = await files(`${id}/${WEIGHTS_FILE}`);
  if ((await hashOf('SHA-256', bytes)) !== manifest.weights.sha256) {
    throw damaged(id, 'its weights do not match their hash');
  }
  return { manifest, weights: decode(bytes, manifest) };
}
