// Saves the app for offline use, and tracks the progress.
import { messageOf } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { Store } from './store.ts';
import {
  assetCache,
  downloads,
  fetchModels,
  NETWORK_ASSETS,
  type ModelBlobs,
} from '../browser/downloads.ts';
import { ask, installServiceWorker } from '../browser/service-worker-client.ts';

export const NETWORK_BYTES = NETWORK_ASSETS.reduce((sum, { bytes }) => sum + bytes, 0);

interface OfflineState {
  phase: 'preparing' | 'asking' | 'downloading' | 'ready' | 'failed' | 'unsupported';
  bytesDone: number;
  /** What went wrong and what to do, when failed. */
  problem: string;
  /** The browser has promised not to clear the saved copy. */
  persistent: boolean;
  update: ServiceWorker | null;
}

export const offline = new Store<OfflineState>({
  phase: 'preparing',
  bytesDone: 0,
  problem: '',
  persistent: false,
  update: null,
});

/** Service workers need HTTPS or loopback, and some private windows have none. */
const supported = 'serviceWorker' in navigator;
let largeDownloadAllowed = !(navigator as { connection?: { saveData?: boolean } }).connection
  ?.saveData;

async function confirmSaved(worker: ServiceWorker | null): Promise<void> {
  if (!supported) return offline.update({ phase: 'unsupported' });
  if (worker && (await ask(worker, 'is-complete'))) {
    offline.update({ phase: 'ready' });
    // Firefox asks the user first, so this may never answer.
    return offline.update({ persistent: await navigator.storage.persist() });
  }
  offline.update({
    phase: 'failed',
    problem: `Bytelens works now, but could not be saved for offline use. Storage is full or blocked for this site, or the connection dropped. Bytelens needs about ${formatSize(NETWORK_BYTES)}. Free up some space, or reconnect to the internet.`,
  });
}

/** Saves the shell and the detector, then the image networks, and returns the latter. */
export async function prepareOffline(largeDownloadAccepted: boolean): Promise<ModelBlobs> {
  largeDownloadAllowed ||= largeDownloadAccepted;
  offline.update({ phase: 'preparing', bytesDone: 0 });
  try {
    // Installed even if the essential downloads fail, since an update may fix them.
    const first = [downloads.essentials, downloads.detector, downloads.wholeFile];
    await Promise.allSettled(first);
    const worker = supported
      ? await installServiceWorker((update) => offline.update({ update }))
      : null;
    await Promise.all(first);
    const saved = await assetCache.holdsAll(NETWORK_ASSETS).catch(() => false);
    if (saved || largeDownloadAllowed) {
      offline.update({ phase: saved ? 'preparing' : 'downloading' });
      const networks = await fetchModels(NETWORK_ASSETS, (bytesDone) =>
        offline.update({ bytesDone }),
      );
      void confirmSaved(worker);
      return networks;
    }
  } catch (error) {
    offline.update({ phase: 'failed', problem: messageOf(error) });
    throw error;
  }
  offline.update({ phase: 'asking' });
  throw new Error(
    'The image networks are not downloaded, because Data Saver is on. Download them at the bottom of the page, then try again.',
  );
}
