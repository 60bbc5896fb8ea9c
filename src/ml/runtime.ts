// Runs a model on WebGPU or WebAssembly, and falls back when the GPU fails.
import pLimit from 'p-limit';
import { InputError, messageOf } from '../common/errors.ts';
import type { ModelFiles } from './store.ts';
import { startWasm } from './wasm.ts';

export interface Model<Input, Output> {
  predict(input: Input): Promise<Output>;
  /** Whether the current back end reproduces the reference output committed with the weights. */
  selfCheck(): Promise<boolean>;
  dispose(): void;
}

/** The end of the sentence "WebGPU stopped: …". */
export const SELF_CHECK_FAILED = "it did not reproduce the model's reference output.";

/** Builds a model's tensors on the current back end. */
export type ModelLoader<Input, Output> = (files: ModelFiles) => Promise<Model<Input, Output>>;

export interface BackendStatus {
  backend: 'webgpu' | 'wasm';
  /** Why WebGPU is not in use, if it was wanted. */
  note: string | null;
  /** WebGPU was in use, or was asked for by name, and WebAssembly took over. */
  fellBack: boolean;
}

/** Makes WebGPU the current back end, or says why not. `lost` settles if its device goes away. */
export type StartGpu = () => Promise<{ lost: Promise<unknown> } | Omit<BackendStatus, 'backend'>>;

export interface RuntimeOptions {
  files: ModelFiles;
  /** Absent for WebAssembly alone. */
  startGpu?: StartGpu;
  onStatus?: (status: BackendStatus) => void;
}

/** Runs one model, one call at a time: on the GPU until that fails, and otherwise on WebAssembly. */
export class Runtime<Input, Output> {
  private started = false;
  private model: Model<Input, Output> | null = null;
  /** While the GPU is in use, rejects when its device is lost. */
  private gpuLost: Promise<never> | null = null;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly load: ModelLoader<Input, Output>,
    private readonly options: RuntimeOptions,
  ) {}

  /**
   * Loads the model and runs it once, ahead of its first use. That compiles a GPU's shaders, and
   * has WebAssembly pack the weights.
   */
  warm(): Promise<void> {
    return this.inTurn(() =>
      this.run(async (model) => {
        if (!this.gpuLost) await model.selfCheck();
      }),
    );
  }

  /** Loads the model, for a caller that will soon use it once. */
  preload(): Promise<void> {
    return this.inTurn(() => this.run(async () => undefined));
  }

  predict(input: Input): Promise<Output> {
    return this.inTurn(() => this.run((model) => model.predict(input)));
  }

  private async run<T>(use: (model: Model<Input, Output>) => Promise<T>): Promise<T> {
    if (!this.started) await this.start();
    if (this.gpuLost) {
      try {
        // A read from a lost device may never answer, so the loss has to end the wait.
        return await Promise.race([this.gpuLost, this.trustedOnGpu().then(use)]);
      } catch (error) {
        if (error instanceof InputError) throw error;
        await this.useWasm({ note: `WebGPU stopped: ${messageOf(error)}`, fellBack: true });
      }
    }
    this.model ??= await this.load(this.options.files);
    return use(this.model);
  }

  private async start(): Promise<void> {
    const gpu = (await this.options.startGpu?.()) ?? { note: null, fellBack: false };
    if ('lost' in gpu) {
      this.gpuLost = gpu.lost.then(() => Promise.reject(new Error('the device was lost.')));
      // The loss may come while nothing is waiting; the next call acts on it.
      this.gpuLost.catch(() => undefined);
      this.options.onStatus?.({ backend: 'webgpu', note: null, fellBack: false });
    } else await this.useWasm(gpu);
    this.started = true;
  }

  private async trustedOnGpu(): Promise<Model<Input, Output>> {
    if (this.model) return this.model;
    const model = await this.load(this.options.files);
    if (!(await model.selfCheck())) {
      model.dispose();
      throw new Error(SELF_CHECK_FAILED);
    }
    if (this.gpuLost) this.model = model;
    return model;
  }

  private async useWasm(why: Omit<BackendStatus, 'backend'>): Promise<void> {
    // Whatever lives on a failed device goes with it; touching it could throw again.
    this.model = null;
    this.gpuLost = null;
    await startWasm();
    this.options.onStatus?.({ backend: 'wasm', ...why });
  }
}
