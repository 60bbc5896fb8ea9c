import { expect, it, vi } from 'vitest';

vi.mock('../browser/downloads.ts', () => ({}));
const { fasterIn } = await import('./faster-engines.ts');

const timed = (id, wasm, webgpu, agrees = true) => ({ id, wasm, webgpu, agrees });

it.each([
  [
    [timed('detector', 1, 4), timed('mobilenet', 20, 25), timed('resnet', 90, 10)],
    { detector: 'wasm', family: 'webgpu' },
  ],
  [[timed('detector', 4, 1)], { detector: 'webgpu' }],
  [[timed('mobilenet', 20, 1, false), timed('resnet', 90, 10)], { family: 'wasm' }],
])('chooses for each model the faster engine that computes rightly (%#)', (networks, faster) => {
  expect(fasterIn({ networks })).toEqual(faster);
});
