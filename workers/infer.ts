// Runs one tfjs model for the page.
import { expose } from 'comlink';
import { blobSource } from '../src/bytes/byte-source.ts';
import { customLoader } from '../src/lab/custom-model.ts';
import { decodeModelFile } from '../src/lab/model-file.ts';
import { loadDetector } from '../src/models/detector/detector.ts';
import { testEngines, type EngineTest, type TestedId } from '../src/models/engine-test.ts';
import { loadFamilyModel } from '../src/models/family/family.ts';
import { Runtime, type BackendStatus, type ModelLoader } from '../src/ml/runtime.ts';
import { blobFiles } from '../src/ml/store.ts';
import { locateWasm } from '../src/ml/wasm.ts';
import { gpuStarter, type BackendChoice } from '../src/ml/webgpu.ts';

const SHIPPED = { detector: loadDetector, family: loadFamilyModel };

/** The page hands over every file, so that this worker never has cause to make a request. */
export interface InferSetup {
  /** A shipped model, or the file of one from the Lab. */
  model: keyof typeof SHIPPED | Blob;
  choice: BackendChoice;
  wasm: Blob;
  files: Record<string, Blob>;
}

function loaderOf(model: InferSetup['model']): ModelLoader<unknown, unknown> {
  if (typeof model === 'string') return SHIPPED[model] as ModelLoader<unknown, unknown>;
  return async (files) => customLoader(await decodeModelFile(blobSource(model)))(files);
}

let runtime: Runtime<unknown, unknown>;

const inferWorker = {
  start(setup: InferSetup, onStatus: (status: BackendStatus) => void): Promise<void> {
    locateWasm(URL.createObjectURL(setup.wasm));
    runtime = new Runtime(loaderOf(setup.model), {
      files: blobFiles(setup.files),
      startGpu: gpuStarter(navigator.gpu, setup.choice),
      onStatus,
    });
    return runtime.warm();
  },
  /** Called instead of `start`, in a worker that is only used for the test. */
  testEngines(
    { wasm, files }: Pick<InferSetup, 'wasm' | 'files'>,
    ids: TestedId[] | undefined,
    onProgress: (share: number) => void,
  ): Promise<EngineTest> {
    locateWasm(URL.createObjectURL(wasm));
    return testEngines(blobFiles(files), gpuStarter(navigator.gpu, 'webgpu')!, ids, onProgress);
  },
  predict: (input: unknown): Promise<unknown> => runtime.predict(input),
};

export type InferWorker = typeof inferWorker;
expose(inferWorker);
