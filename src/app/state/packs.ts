// The rule packs that were built into this site, which load in the background on every visit.
import { PACK_SECONDS } from '../../checks/rules/limits.ts';
import { packChecks, type PackChecks } from '../../checks/rules/packs/checks.ts';
import {
  PACK_INDEX,
  PACKS_FOLDER,
  type PackInfo,
  type PackMatch,
} from '../../checks/rules/packs/pack.ts';
import { messageOf } from '../../common/errors.ts';
import { downloads, fetchModels, MODEL_ASSETS } from '../browser/downloads.ts';
import { ruleRunner } from '../workers/rules-client.ts';
import { Store } from './store.ts';

const PACK_ASSETS = MODEL_ASSETS.filter(({ path }) => /^packs\/[^/]*\.(json|pack)$/.test(path));
export const HAS_PACKS = PACK_ASSETS.length > 0;

export const packs = new Store<{ list: PackInfo[]; problem: string }>({ list: [], problem: '' });

let loading: Promise<PackChecks<Blob>>;

async function load(): Promise<PackChecks<Blob>> {
  // The files needed for the first verdict are downloaded first.
  await Promise.allSettled([downloads.essentials, downloads.wholeFile]);
  const files = await fetchModels(PACK_ASSETS);
  const read = async (name: string): Promise<Blob> => files[`${PACKS_FOLDER}/${name}`];
  const list: PackInfo[] = JSON.parse(await (await read(PACK_INDEX)).text());
  const checks = await packChecks(list, read, (blobs) =>
    ruleRunner<PackMatch>('packs', (api, wasm) => api.loadPacks(wasm, blobs), PACK_SECONDS),
  );
  checks.runner?.compile().catch(() => undefined);
  packs.set({ list, problem: '' });
  return checks;
}

/** Does nothing if they are loaded or on their way. */
export function startPacks(): void {
  if (!HAS_PACKS || (loading !== undefined && !packs.state.problem)) return;
  packs.update({ problem: '' });
  loading = load();
  loading.catch((error) => packs.update({ problem: messageOf(error) }));
}

// Analyses wait for the packs, and never start their download.
export const matchPacks: PackChecks<Blob>['match'] = async (content, name) =>
  (await loading).match(content, name);
export const findAbusedCertificate: PackChecks<Blob>['findAbusedCertificate'] = async (signature) =>
  (await loading).findAbusedCertificate(signature);
