import { expose } from 'comlink';
import { loadDetector } from '../src/models/detector/detector.ts';
import { loadFamilyModel } from '../src/models/family/family.ts';
import { Runtime, type BackendStatus, type ModelLoader } from '../src/models/runtime.ts';
import { blobFiles } from '../src/models/store.ts';
import { locateWasm } from '../src/models/wasm.ts';
import { gpuStarter, type BackendChoice } from '../src/models/webgpu.ts';

const LOADERS = { detector: loadDetector, family: loadFamilyModel };

/** The page hands over every file, so that this worker never has cause to make a request. */
export interface InferSetup {
  model: keyof typeof LOADERS;
  choice: BackendChoice;
  wasm: Blob;
  files: Record<string, Blob>;
}

let runtime: Runtime<unknown, unknown>;

const inferWorker = {
  start(setup: InferSetup, onStatus: (status: BackendStatus) => void): Promise<void> {
    locateWasm(URL.createObjectURL(setup.wasm));
    runtime = new Runtime(LOADERS[setup.model] as ModelLoader<unknown, unknown>, {
      files: blobFiles(setup.files),
      startGpu: gpuStarter(navigator.gpu, setup.choice),
      onStatus,
    });
    return runtime.warm();
  },
  predict: (input: unknown): Promise<unknown> => runtime.predict(input),
};

export type InferWorker = typeof inferWorker;
expose(inferWorker);
