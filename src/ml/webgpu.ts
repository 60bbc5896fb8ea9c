// Starts tfjs's WebGPU back end, if the device is worth using.
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import '@tensorflow/tfjs-backend-webgpu';
import { backend, setBackend } from '@tensorflow/tfjs-core';
import type { StartGpu } from './runtime.ts';

/** `auto` takes WebGPU only on real hardware: a software adapter is many times slower than WASM. */
export type BackendChoice = 'auto' | 'webgpu' | 'wasm';

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|lavapipe|basic render/i;

export function isSoftware(info: GPUAdapterInfo & { isFallbackAdapter?: boolean }): boolean {
  return (
    info.isFallbackAdapter || SOFTWARE_RENDERER.test(`${info.architecture} ${info.description}`)
  );
}

export function gpuStarter(gpu: GPU | undefined, choice: BackendChoice): StartGpu | undefined {
  if (choice === 'wasm') return undefined;
  const decline = (note: string): { note: string; fellBack: boolean } => ({
    note,
    fellBack: choice === 'webgpu',
  });
  return async () => {
    const adapter = await gpu
      ?.requestAdapter({ powerPreference: 'high-performance' })
      .catch(() => null);
    if (!adapter) return decline('This browser offers no WebGPU adapter.');
    if (choice === 'auto' && isSoftware(adapter.info ?? {})) {
      return decline('WebGPU would be emulated in software here, which is slower.');
    }
    if (!(await setBackend('webgpu'))) return decline('WebGPU did not start.');
    return { lost: (backend() as WebGPUBackend).device.lost };
  };
}
