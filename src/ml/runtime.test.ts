import { expect, it } from 'vitest';
import { InputError } from '../common/errors.ts';
import { Runtime } from './runtime.ts';
import { blobFiles, packModel, readModel } from './store.ts';
import { gpuStarter, isSoftware } from './webgpu.ts';

/** A runtime whose model answers with the back end it was loaded on. */
function setUp({ faithful = true, onGpu = async () => 'webgpu' } = {}) {
  const statuses = [];
  let loseDevice;
  const lost = new Promise((resolve) => (loseDevice = resolve));
  const load = async () => {
    const { backend } = statuses.at(-1);
    return {
      predict: backend === 'webgpu' ? onGpu : async () => backend,
      selfCheck: async () => faithful,
      dispose() {},
    };
  };
  const options = { startGpu: async () => ({ lost }), onStatus: (s) => statuses.push(s) };
  return { runtime: new Runtime(load, options), statuses, loseDevice };
}

it('uses a GPU that reproduces the reference output', async () => {
  expect(await setUp().runtime.predict()).toBe('webgpu');
});

it('never asks a GPU that does not, and says so', async () => {
  const { runtime, statuses } = setUp({ faithful: false });
  expect(await runtime.predict()).toBe('wasm');
  expect(statuses.at(-1)).toMatchObject({
    fellBack: true,
    note: expect.stringMatching(/reference/),
  });
});

it('finishes a call on WASM when the device is lost under it', async () => {
  const { runtime, statuses, loseDevice } = setUp({ onGpu: () => new Promise(() => loseDevice()) });
  expect(await Promise.all([runtime.predict(), runtime.predict()])).toEqual(['wasm', 'wasm']);
  expect(statuses.at(-1).note).toMatch(/lost/);
});

it('does not blame the GPU for a missing file', async () => {
  const { runtime, statuses } = setUp({ onGpu: () => Promise.reject(new InputError('Missing.')) });
  await expect(runtime.predict()).rejects.toThrow('Missing.');
  expect(statuses.at(-1).backend).toBe('webgpu');
});

it('takes WebGPU by itself only on real hardware', async () => {
  const gpu = { requestAdapter: async () => ({ info: { isFallbackAdapter: true } }) };
  expect(await gpuStarter(gpu, 'auto')()).toMatchObject({
    fellBack: false,
    note: expect.stringMatching(/software/),
  });
  expect(await gpuStarter(undefined, 'webgpu')()).toMatchObject({ fellBack: true });
  expect(gpuStarter(gpu, 'wasm')).toBeUndefined();
  expect(isSoftware({ architecture: 'swiftshader' })).toBe(true);
  expect(isSoftware({ architecture: 'ampere', isFallbackAdapter: false })).toBe(false);
});

it('stores weights exactly or per channel, and refuses damaged ones', async () => {
  const weight = { shape: [3, 3], values: Float32Array.of(1, 1000, 0, -0.5, 10, 0, 0.25, -500, 0) };
  const packed = await packModel(
    'm',
    { labels: ['a'] },
    { small: weight, exact: weight },
    (name) => (name === 'small' ? 'int8' : 'float32'),
  );
  const read = () =>
    readModel(
      blobFiles(Object.fromEntries(Object.entries(packed).map(([k, v]) => [k, new Blob([v])]))),
      'm',
    );
  const { manifest, weights } = await read();
  expect(manifest.labels).toEqual(['a']);
  expect(weights.exact).toEqual(weight);
  weights.small.values.forEach((value, i) =>
    expect(Math.abs(value - weight.values[i])).toBeLessThanOrEqual([1, 1000, 0][i % 3] / 253),
  );
  packed['m/weights.bin'][5] ^= 1;
  await expect(read()).rejects.toThrow(/damaged/);
  await expect(readModel(blobFiles({}), 'resnet')).rejects.toThrow(/without the resnet weights/);
});
