import type { InferSetup } from '../../../workers/infer.ts';
import type { Models } from '../../core/analyze.ts';
import type { HeaderVector } from '../../core/pe/header-vector.ts';
import type { Detection, Family, FamilyInput } from '../../core/report.ts';
import type { BackendStatus } from '../../models/runtime.ts';
import type { BackendChoice } from '../../models/webgpu.ts';
import { downloads } from '../offline/downloads.ts';
import { Store } from '../store.ts';
import { InferClient } from './infer-client.ts';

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

function clientFor<Input, Output>(model: InferSetup['model']): InferClient<Input, Output> {
  return new InferClient(
    async () => {
      const { inferScript, wasm, detector } = await downloads.essentials;
      const files = model === 'detector' ? detector : await downloads.networks;
      return { script: inferScript, model, choice: backends.state.choice, wasm, files };
    },
    (status) => backends.update({ [model]: status }),
  );
}

export const detectorClient = clientFor<HeaderVector, Detection>('detector');
export const familyClient = clientFor<FamilyInput, Family>('family');

export function modelsFor(signal: AbortSignal): Models {
  return {
    judge: (header) => detectorClient.predict(header, signal),
    resemble: (input) => familyClient.predict(input, signal),
  };
}

export function chooseBackend(choice: BackendChoice): void {
  backends.set({ choice });
  detectorClient.restart();
  familyClient.restart();
  try {
    localStorage.setItem(CHOICE_KEY, choice);
  } catch {
    // Storage is blocked or full; the choice still holds for this visit.
  }
}
