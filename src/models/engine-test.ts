// Runs the five networks on one engine and then the other, for their times and their agreement.
import { median } from 'd3-array';
import { InputError } from '../common/errors.ts';
import {
  agreement,
  LEAST_COSINE,
  loadNetwork,
  NETWORK_IDS,
  NETWORKS,
  type NetworkId,
} from '../ml/networks/network.ts';
import { referencePicture } from '../ml/networks/reference-picture.ts';
import type { Model, StartGpu } from '../ml/runtime.ts';
import type { ModelFiles } from '../ml/store.ts';
import { startWasm } from '../ml/wasm.ts';
import { readDetector } from './detector/saved.ts';
import { loadScorer } from './detector/scoring.ts';

export type TestedId = 'detector' | NetworkId;
export const TESTED_IDS: TestedId[] = ['detector', ...NETWORK_IDS];

const MAX_RUNS = 9;
/** A slow engine is not run again once it has taken this long. */
const ENOUGH_MS = 600;

export interface NetworkTimes {
  id: TestedId;
  title: string;
  /** Milliseconds for one file, once warm. */
  wasm: number;
  /** These are absent where WebGPU did not run. `cosine` is the lowest between the engines' outputs. */
  webgpu?: number;
  cosine?: number;
  agrees?: boolean;
}

export interface EngineTest {
  networks: NetworkTimes[];
  /** Why WebGPU did not run, or stopped. */
  note: string | null;
}

/** `predict` works on one file. `outputs` is what the engines are compared by, where one file gives too little. */
type Runnable = Pick<Model<void, Float32Array[]>, 'predict' | 'dispose'> & {
  outputs?(): Promise<Float32Array[]>;
};

async function load(id: TestedId, files: ModelFiles): Promise<Runnable> {
  if (id !== 'detector') {
    const [{ predict, dispose }, picture] = [await loadNetwork(files, id), referencePicture(0)];
    return { predict: async () => (await predict([picture]))[0], dispose };
  }
  const saved = await readDetector(files);
  const { logits, dispose } = loadScorer(saved);
  const headers = saved.reference.map(({ header }) => header);
  const run = async (count: number): Promise<Float32Array[]> => [
    Float32Array.from(await logits(headers.slice(0, count))),
  ];
  return { predict: () => run(1), outputs: () => run(headers.length), dispose };
}

async function time(
  id: TestedId,
  files: ModelFiles,
): Promise<{ ms: number; output: Float32Array[] }> {
  const model = await load(id, files);
  try {
    // The first run compiles shaders, or packs weights.
    const output = await model.predict();
    const times: number[] = [];
    for (
      const first = performance.now();
      times.length < MAX_RUNS && performance.now() - first < ENOUGH_MS;
    ) {
      const start = performance.now();
      await model.predict();
      times.push(performance.now() - start);
    }
    return { ms: median(times)!, output: (await model.outputs?.()) ?? output };
  } finally {
    model.dispose();
  }
}

/** It changes this thread's engine, so it needs a thread of its own. */
export async function testEngines(
  files: ModelFiles,
  startGpu: StartGpu,
  ids = TESTED_IDS,
  onProgress?: (share: number) => void,
): Promise<EngineTest> {
  let done = 0;
  const timed = async (id: TestedId): ReturnType<typeof time> =>
    time(id, files).finally(() => onProgress?.(++done / (2 * ids.length)));
  await startWasm();
  const [networks, outputs]: [NetworkTimes[], number[][][]] = [[], []];
  for (const id of ids) {
    const { ms, output } = await timed(id);
    networks.push({
      id,
      title: id === 'detector' ? '1D-CNN (header model)' : NETWORKS[id].title,
      wasm: ms,
    });
    outputs.push(output.map((values) => [...values]));
  }
  const gpu = await startGpu();
  if (!('lost' in gpu)) return { networks, note: gpu.note };
  // A read from a lost device may never answer.
  const lost = gpu.lost.then(() => null);
  for (const [i, network] of networks.entries()) {
    const result = await Promise.race([lost, timed(network.id)]).catch((error) => {
      if (error instanceof InputError) throw error;
      return null;
    });
    if (!result) return { networks, note: 'WebGPU stopped during the test.' };
    const cosine = agreement(result.output, outputs[i]);
    Object.assign(network, { webgpu: result.ms, cosine, agrees: cosine >= LEAST_COSINE.float32 });
  }
  return { networks, note: null };
}
