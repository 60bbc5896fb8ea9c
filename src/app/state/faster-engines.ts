// Which engine was measured to be faster on this device, for each model. "Automatic" goes by it.
import { proxy } from 'comlink';
import type { InferWorker } from '../../../workers/infer.ts';
import type { EngineTest, NetworkTimes, TestedId } from '../../models/engine-test.ts';
import { downloads } from '../browser/downloads.ts';
import { WorkerHandle } from '../workers/worker-handle.ts';

const KEY = 'bytelens.faster-engines';
const MAX_SECONDS = 900;

export type MeasuredModel = 'detector' | 'family';
export type FasterEngines = Partial<Record<MeasuredModel, 'wasm' | 'webgpu'>>;

function saved(): FasterEngines {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? '{}') };
  } catch {
    // Storage is blocked, or something else wrote there.
    return {};
  }
}

export const fasterEngines = saved();

/** The image networks share one worker, so their times count together. */
export function fasterIn({ networks }: EngineTest): FasterEngines {
  const faster: FasterEngines = {};
  for (const model of ['detector', 'family'] as const) {
    const own = networks.filter(({ id }) => (id === 'detector') === (model === 'detector'));
    const gainOf = ({ wasm, webgpu = Infinity, agrees }: NetworkTimes): number =>
      agrees ? wasm - webgpu : -Infinity;
    const gain = own.reduce((sum, network) => sum + gainOf(network), 0);
    if (own.length > 0) faster[model] = gain > 0 ? 'webgpu' : 'wasm';
  }
  return faster;
}

function remember(test: EngineTest): void {
  // A GPU that failed once may work on the next visit.
  if (test.note) return;
  Object.assign(fasterEngines, fasterIn(test));
  try {
    localStorage.setItem(KEY, JSON.stringify(fasterEngines));
  } catch {
    // The measurement still holds for this visit.
  }
}

interface TestOptions {
  /** All five, unless given. */
  ids?: TestedId[];
  signal?: AbortSignal;
  onProgress?(share: number): void;
}

/** In a worker of its own, so that no answer waits for it. */
export async function runEngineTest({
  ids,
  signal,
  onProgress = () => undefined,
}: TestOptions): Promise<EngineTest> {
  const { inferScript, wasm } = await downloads.essentials;
  const needsNetworks = ids?.some((id) => id !== 'detector') ?? true;
  const files = { ...(await downloads.detector), ...(needsNetworks && (await downloads.networks)) };
  signal?.throwIfAborted();
  const worker = new WorkerHandle<InferWorker>(inferScript, 'engine test');
  signal?.addEventListener('abort', () => worker.end());
  const test = await worker
    .call((api) => api.testEngines({ wasm, files }, ids, proxy(onProgress)), MAX_SECONDS)
    .finally(() => worker.end());
  remember(test);
  return test;
}
