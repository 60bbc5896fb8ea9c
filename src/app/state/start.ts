// Starts the downloads and the workers, and retries what failed.
import { STAGE_IDS } from '../../scan/stage-ids.ts';
import { analyzeAgain } from './open-files.ts';
import {
  DETECTOR_ASSETS,
  downloads,
  fetchEssentials,
  fetchModels,
  WHOLE_FILE_ASSETS,
} from '../browser/downloads.ts';
import { offline, prepareOffline } from './offline.ts';
import { startCodeDownload } from '../workers/code-client.ts';
import { warmExtractWorker } from '../workers/extract-client.ts';
import { restartModels } from './models.ts';
import { packs, startPacks } from './packs.ts';

/**
 * Fetches and warms everything, in the same order on every visit. Only the page's start, the
 * connection's return and the user's own click call this, so no request can depend on a file.
 */
export function startEngine({ largeDownloadAccepted = false } = {}): void {
  downloads.essentials = fetchEssentials();
  downloads.detector = fetchModels(DETECTOR_ASSETS);
  // Started after the detector, which the first result needs.
  downloads.wholeFile = Promise.allSettled([downloads.detector]).then(() =>
    fetchModels(WHOLE_FILE_ASSETS),
  );
  downloads.networks = prepareOffline(largeDownloadAccepted);
  // The footer reports a failure, whether or not anything is waiting for the networks.
  downloads.networks.catch(() => undefined);
  warmExtractWorker();
  restartModels();
  startPacks();
  startCodeDownload();
}

/** Retries the downloads, and repeats the analyses that ran without a missing part. */
export async function retryEngine(options?: { largeDownloadAccepted: boolean }): Promise<void> {
  const earlier = Promise.allSettled([
    downloads.essentials,
    downloads.detector,
    downloads.wholeFile,
    downloads.networks,
  ]);
  const lackedPacks = packs.state.problem !== '';
  startEngine(options);
  const [essentials, detector, wholeFile, networks] = (await earlier).map(
    ({ status }) => status === 'rejected',
  );
  if (essentials || detector || wholeFile || lackedPacks) analyzeAgain(STAGE_IDS);
  else if (networks) analyzeAgain(['family'], ({ lacksFamily }) => lacksFamily);
}

export function retryWhenOnline(): void {
  addEventListener('online', () => {
    if (offline.state.phase === 'failed' || packs.state.problem) void retryEngine();
  });
}
