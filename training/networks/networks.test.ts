import { readFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { memory } from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { shippedModels } from '../../src/cli/model-files.ts';
import { buildNetwork, NETWORK_IDS, loadNetwork } from '../../src/ml/networks/network.ts';
import { referencePicture } from '../../src/ml/networks/reference-picture.ts';
import { readModel } from '../../src/ml/store.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { convertNetwork, measureAgreement, readReference } from './convert.ts';
import { isConverted } from './prepare.ts';
import { PUBLISHED_NETWORKS, WEIGHTS_CACHE } from './published.ts';
import { readSafetensors } from './safetensors.ts';

const folder = process.env.BYTELENS_WEIGHTS || WEIGHTS_CACHE;
const checkpointPath = ({ repository }) => join(folder, basename(repository), 'model.safetensors');

// A network whose checkpoint is present must have been converted, so its tests fail if it was not.
const missing = [];
for (const network of PUBLISHED_NETWORKS) {
  if (!existsSync(checkpointPath(network)) && !(await isConverted(network)))
    missing.push(network.id);
}

/** Aloud, as a run that passes lists no skipped test. */
function skipWithout(weights, { skip, task }) {
  if (weights.length === 0) return;
  const why = `no weights for ${weights.join(', ')}; BYTELENS_WEIGHTS names a folder that has them`;
  console.warn(`Skipped "${task.name}": ${why}.`);
  skip(why);
}

beforeAll(startWasm);

describe.each(NETWORK_IDS)('%s', (id) => {
  it('matches PyTorch and leaks no tensor', async (context) => {
    skipWithout(missing.includes(id) ? [id] : [], context);
    const before = memory().numTensors;
    const network = await loadNetwork(shippedModels, id);
    const loaded = memory().numTensors;
    expect(await network.selfCheck()).toBe(true);
    expect(memory().numTensors).toBe(loaded);
    expect(await measureAgreement(network, await readReference(id))).toBeGreaterThanOrEqual(0.99);
    expect(memory().numTensors).toBe(before);
  });
});

describe.each(PUBLISHED_NETWORKS)('the checkpoint of $id', (network) => {
  const [id, path] = [network.id, checkpointPath(network)];
  it('matches PyTorch closely before quantizing', async (context) => {
    skipWithout(existsSync(path) ? [] : [id], context);
    const { cosine } = await convertNetwork(id, readSafetensors(await readFile(path)).weights, {});
    expect(cosine.float32).toBeGreaterThanOrEqual(0.9999);
  });
});

it('fits the four networks in 30 MB', async (context) => {
  skipWithout(missing, context);
  let bytes = 0;
  for (const id of NETWORK_IDS) bytes += (await shippedModels(`${id}/weights.bin`)).length;
  expect(bytes).toBeLessThanOrEqual(30e6);
});

it('fails the self-check when a layer computes something else', async () => {
  const { manifest, weights } = await readModel(shippedModels, 'googlenet');
  weights['conv3.0.kernel'].values.reverse();
  const network = buildNetwork('googlenet', weights, manifest.reference);
  expect(await network.selfCheck()).toBe(false);
  network.dispose();
});

it('gives each picture of a batch its own embedding, which is the mean of its maps', async () => {
  const network = await loadNetwork(shippedModels, 'googlenet');
  const pictures = [0, 1, 2].map(referencePicture);
  const batch = await network.predict(pictures);
  for (const [i, side] of [28, 14, 7].entries()) {
    const { embedding, stage } = await network.inspect(pictures[i], i);
    expect([embedding, stage.side]).toEqual([batch[i], side]);
    const means = new Float64Array(embedding[i].length);
    stage.maps.forEach((value, at) => (means[at % means.length] += value / side ** 2));
    means.forEach((mean, channel) => expect(embedding[i][channel]).toBeCloseTo(mean, 4));
  }
  network.dispose();
});
