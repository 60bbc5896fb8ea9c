// The models' workers and back end, and the checks that the page provides to a scan.
import pLimit from 'p-limit';
import type { Host } from '../../../workers/extract.ts';
import type { Detection, Family, FamilyInput, Opinion } from '../../checks/models/answers.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import type { Headers } from '../../formats/pe/headers.ts';
import type { BackendStatus } from '../../ml/runtime.ts';
import type { BackendChoice } from '../../ml/webgpu.ts';
import { activeModel } from './saved-models.ts';
import { downloads, type ModelBlobs } from '../browser/downloads.ts';
import { fasterEngines, runEngineTest, type MeasuredModel } from './faster-engines.ts';
import { hasLibrary, lookUp } from './library.ts';
import { findAbusedCertificate, HAS_PACKS, matchPacks } from './packs.ts';
import { matchRules, rules, rulesRestored } from './rules.ts';
import { Store } from './store.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { InferClient } from '../workers/infer-client.ts';

const CHOICE_KEY = 'bytelens.backend';
/** By then the first file has mostly been answered. */
const MEASURE_AFTER_MS = 5000;
/** A GPU that is faster for the smallest image network is faster for the larger ones too. */
const QUICKEST_OF = { detector: 'detector', family: 'mobilenet' } as const;
const inMeasuringTurn = pLimit(1);

export const BACKEND_CHOICES: Record<BackendChoice, string> = {
  auto: 'Automatic',
  webgpu: 'WebGPU',
  wasm: 'WebAssembly',
};

interface Backends {
  choice: BackendChoice;
  detector?: BackendStatus;
  family?: BackendStatus;
}

function savedChoice(): BackendChoice {
  try {
    const saved = localStorage.getItem(CHOICE_KEY) ?? '';
    return Object.hasOwn(BACKEND_CHOICES, saved) ? (saved as BackendChoice) : 'auto';
  } catch {
    // The browser blocks storage for this site.
    return 'auto';
  }
}

export const backends = new Store<Backends>({ choice: savedChoice() });

/** A second opinion is a small network like the detector. */
function choiceFor(name: MeasuredModel | 'opinion'): BackendChoice {
  const { choice } = backends.state;
  const faster = fasterEngines[name === 'family' ? name : 'detector'];
  return choice === 'auto' && faster === 'wasm' ? faster : choice;
}

/** Under "Automatic", moves each model to the engine that was measured to be faster. */
export function followMeasurement(): void {
  for (const [name, client] of [
    ['detector', detector],
    ['family', family],
  ] as const) {
    const { choice, [name]: status } = backends.state;
    if (choice === 'auto' && status && status.backend !== (fasterEngines[name] ?? status.backend))
      client.replace().catch(() => undefined);
  }
}

function measureOnce(name: MeasuredModel): void {
  const isDue = (): boolean => backends.state.choice === 'auto' && !fasterEngines[name];
  const measure = async (): Promise<void> => {
    if (isDue()) await runEngineTest({ ids: [QUICKEST_OF[name]] }).then(followMeasurement);
  };
  // After a failure, the model stays where it is.
  if (isDue()) setTimeout(() => inMeasuringTurn(measure).catch(() => undefined), MEASURE_AFTER_MS);
}

function clientFor<Input, Output>(
  name: 'detector' | 'family' | 'opinion',
  shippedFiles: () => Promise<ModelBlobs>,
): InferClient<Input, Output> {
  return new InferClient(
    async () => {
      const { inferScript, wasm } = await downloads.essentials;
      const files = await shippedFiles();
      const own = name === 'detector' ? undefined : (await activeModel(name))?.file;
      const model = own ?? (name === 'family' ? 'family' : 'detector');
      return { script: inferScript, name, model, choice: choiceFor(name), wasm, files };
    },
    (status) => {
      backends.update({ [name]: status });
      if (name !== 'opinion' && status.backend === 'webgpu') measureOnce(name);
    },
  );
}

const detector = clientFor<HeaderVector, Detection>('detector', () => downloads.detector);
const family = clientFor<FamilyInput, Family>('family', () => downloads.networks);
const opinion = clientFor<Headers, Opinion>('opinion', async () => ({}));

/** Loads every model afresh, with the current files, back end and choice of the user's own. */
export function restartModels(): void {
  detector.restart();
  family.restart();
  opinion.stop();
}

export function hostFor(signal: AbortSignal): Host {
  return {
    judge: (header) => detector.predict(header, signal),
    resemble: (input) => family.predict(input, signal),
    secondOpinion: (headers) => opinion.predict(headers, signal),
    fuzzyHashesOf: (file) => inExtractWorker((api) => api.fuzzyHashesOf(file), signal),
    wholeFileWeights: () => downloads.wholeFile,
    matchLibrary: lookUp,
    matchRules,
    matchPacks,
    findAbusedCertificate,
  };
}

/** Which of the optional checks are in use. */
export async function optionalChecks(): Promise<
  Record<'packs' | 'rules' | 'opinion' | 'library', boolean>
> {
  await rulesRestored;
  return {
    packs: HAS_PACKS,
    rules: rules.state.runner !== null,
    library: await hasLibrary(),
    opinion: Boolean(await activeModel('opinion')),
  };
}

export function chooseBackend(choice: BackendChoice): void {
  backends.set({ choice });
  restartModels();
  try {
    localStorage.setItem(CHOICE_KEY, choice);
  } catch {
    // Storage is blocked or full; the choice still holds for this visit.
  }
}
