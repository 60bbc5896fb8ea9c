import { memory } from '@tensorflow/tfjs-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { shippedModels } from '../../cli/model-files.ts';
import { memorySource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { extractFeatures } from '../../features/extract.ts';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { matrixOf, vectorOf } from '../../ml/classifiers/vectors.ts';
import { NETWORK_IDS } from '../../ml/networks/network.ts';
import { readModel } from '../../ml/store.ts';
import { startWasm } from '../../ml/wasm.ts';
import { classActivationMap } from './activation-map.ts';
import { loadFamilyModel } from './family.ts';
import { readFamilyModel } from './stored.ts';
import { readTraits } from './traits.ts';

const networks = await Promise.all(NETWORK_IDS.map((id) => readModel(shippedModels, id))).catch(
  () => null,
);
const featuresOf = (bytes) => extractFeatures(memorySource(bytes));
const traitsOf = async (bytes) => readTraits((await featuresOf(bytes)).pictures.headImage);

beforeAll(startWasm);

describe('build traits', () => {
  it('follow the headers, but not the entry point', async () => {
    const plain = await traitsOf(buildPe());
    const withField = (fields) => traitsOf(buildPe({ fields }));
    expect(await withField({ AddressOfEntryPoint: 0xcc00ffee })).toEqual(plain);
    const changed = await withField({ Subsystem: 9 });
    expect(changed.filter((trait) => !plain.includes(trait))).toHaveLength(1);
  });

  it('are null without a PE header', async () => {
    expect(await traitsOf(ascii('plain text'))).toBeNull();
    expect(await traitsOf(ascii('MZ and no more'))).toBeNull();
  });
});

it("lights the place where a class's channel is active", () => {
  const kernel = matrixOf([
    [1, 0],
    [0, 1],
  ]);
  const head = { kernel, mean: vectorOf([1, 1]), spread: vectorOf([2, 2]) };
  const stage = { side: 2, maps: Float32Array.of(4, 0, 0, 0, 0, 8, 0, 2) };
  expect(classActivationMap(head, 0, stage)).toEqual([1, 0, 0, 0]);
  expect(classActivationMap(head, 1, stage)).toEqual([0, 0, 1, 0.25]);
});

it('passes on the error of a missing network, and keeps no tensor', async () => {
  const before = memory().numTensors;
  const files = async (path) => {
    if (path.startsWith('resnet/')) throw new InputError('It is missing.');
    return shippedModels(path);
  };
  await expect(loadFamilyModel(files)).rejects.toThrow(InputError);
  expect(memory().numTensors).toBe(before);
});

describe.skipIf(!networks)('the shipped model, with the published networks', () => {
  let model;
  beforeAll(async () => {
    model = await loadFamilyModel(shippedModels);
  });
  afterAll(() => model.dispose());

  it('was trained on these very networks, and passes its self-check', async () => {
    const hashes = networks.map(({ manifest }) => [manifest.id, manifest.weights.sha256]);
    expect((await readFamilyModel(shippedModels)).networks).toEqual(Object.fromEntries(hashes));
    expect(await model.selfCheck()).toBe(true);
  });

  it('abstains on a plain program, shows its evidence and leaks no tensor', async () => {
    const features = await featuresOf(buildPe({ wide: true }));
    // The first answer of every method loads the networks that have no vote.
    await model.predict({ ...features, everyMethod: true });
    const before = memory().numTensors;
    const { evidence, ...answer } = await model.predict({ ...features, everyMethod: true });
    expect(memory().numTensors).toBe(before);
    expect(answer).toMatchObject({ status: 'abstained', name: null });
    expect(evidence.methods.map(({ top }) => top.length)).toEqual(Array(14).fill(3));
    expect(evidence.methods[0].top[0].label).toBe(evidence.best);
    expect(evidence.known.families).toContain('Bifrose');
    expect(evidence.known.families).not.toContain('Agent');
    const { side, values } = evidence.activationMap;
    expect([values.length, Math.min(...values), Math.max(...values)]).toEqual([side ** 2, 0, 1]);
  });

  it('gives the same answer without the networks that have no vote', async () => {
    const features = await featuresOf(buildPe());
    const whole = await model.predict({ ...features, everyMethod: true });
    const { methods } = whole.evidence;
    const idle = /GoogLeNet|MobileNet|DenseNet-121 on the head/;
    expect(await model.predict(features)).toEqual({
      ...whole,
      evidence: { ...whole.evidence, methods: methods.filter(({ name }) => !idle.test(name)) },
    });
  });

  it('names nothing that is no PE', async () => {
    const family = await model.predict(await featuresOf(new Uint8Array()));
    expect(family).toMatchObject({ name: null, reason: expect.stringContaining('PE header') });
  });
});
