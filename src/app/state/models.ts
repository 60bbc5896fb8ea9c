// The models' workers and back end, and the checks that the page provides to a scan.
import type { Host } from '../../../workers/extract.ts';
import type { Detection, Family, FamilyInput, Opinion } from '../../checks/models/answers.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import type { Headers } from '../../formats/pe/headers.ts';
import type { BackendStatus } from '../../ml/runtime.ts';
import type { BackendChoice } from '../../ml/webgpu.ts';
import { activeModel } from './saved-models.ts';
import { downloads, type ModelBlobs } from '../browser/downloads.ts';
import { hasLibrary, lookUp } from './library.ts';
import { findAbusedCertificate, HAS_PACKS, matchPacks } from './packs.ts';
import { matchRules, rules, rulesRestored } from './rules.ts';
import { Store } from './store.ts';
import { inExtractWorker } from '../workers/extract-client.ts';
import { InferClient } from '../workers/infer-client.ts';

const CHOICE_KEY = 'bytelens.backend';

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
      return { script: inferScript, name, model, choice: backends.state.choice, wasm, files };
    },
    (status) => backends.update({ [name]: status }),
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
