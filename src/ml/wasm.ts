// Starts tfjs's WebAssembly back end.
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import { env, setBackend } from '@tensorflow/tfjs-core';
import { InputError } from '../common/errors.ts';

// Threads can hang the back end's start under a strict CSP; more workers do the same job.
env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);

/** Says where a bundle keeps the SIMD build. Code run from source finds it unaided. */
export function locateWasm(location: string): void {
  setWasmPaths({
    'tfjs-backend-wasm.wasm': location,
    'tfjs-backend-wasm-simd.wasm': location,
    'tfjs-backend-wasm-threaded-simd.wasm': location,
  });
}

export async function startWasm(): Promise<void> {
  if (!(await setBackend('wasm'))) throw new InputError('The WebAssembly engine did not start.');
}
