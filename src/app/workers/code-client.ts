// Downloads and starts the worker that reads a program's code.
import decoderUrl from 'iced-x86/iced_x86_bg.wasm?url';
import type { CodeFiles, CodeWorker } from '../../../workers/code.ts';
import codeUrl from '../../../workers/code.ts?worker&url';
import { CAPA_FILE } from '../../code/capa/rules.ts';
import { downloads, fetchBlob, fetchModels, MODEL_ASSETS } from '../browser/downloads.ts';
import { WorkerHandle } from './worker-handle.ts';

let loading: Promise<CodeFiles & { script: Blob }>;

async function load(): typeof loading {
  // The files needed for the first verdict are downloaded first.
  await Promise.allSettled([downloads.essentials, downloads.wholeFile]);
  const [script, decoder, packs] = await Promise.all([
    fetchBlob(codeUrl),
    fetchBlob(decoderUrl),
    fetchModels(MODEL_ASSETS.filter(({ path }) => path === CAPA_FILE)),
  ]);
  return { script, decoder, rules: packs[CAPA_FILE] };
}

/** On every visit, so that no request shows that a program was opened. */
export function startCodeDownload(): void {
  loading = load();
  loading.catch(() => undefined);
}

export async function startCodeWorker(): Promise<[WorkerHandle<CodeWorker>, CodeFiles]> {
  const { script, ...files } = await loading;
  return [new WorkerHandle<CodeWorker>(script, 'code'), files];
}
