import { downloads, fetchEssentials } from '../offline/downloads.ts';
import { offline, prepareOffline } from '../offline/offline.ts';
import { warmExtractWorker } from './extract-client.ts';
import { restartModels } from './models.ts';

/**
 * Fetches and warms everything, in the same order on every visit. Only the page's start, the
 * connection's return and the user's own click call this, so no request can depend on a file.
 */
export function startEngine({ largeDownloadAccepted = false } = {}): void {
  downloads.essentials = fetchEssentials();
  downloads.networks = prepareOffline(largeDownloadAccepted);
  // The foot of the page reports a failure, whether or not anything is waiting for them.
  downloads.networks.catch(() => undefined);
  warmExtractWorker();
  restartModels();
}

export function retryWhenOnline(): void {
  addEventListener('online', () => {
    if (offline.state.phase === 'failed') startEngine();
  });
}
