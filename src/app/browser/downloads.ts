// Fetches the page's workers and models, from the saved copy where there is one.
import wasmUrl from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import sevenZipUrl from '7z-wasm/7zz.wasm?url';
import qrUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';
import extractUrl from '../../../workers/extract.ts?worker&url';
import inferUrl from '../../../workers/infer.ts?worker&url';
import unpackUrl from '../../../workers/unpack.ts?worker&url';
import type { UnpackerFiles } from '../../formats/archive/seven-zip/unpacker.ts';
import { AssetCache, downloadDeadline, type Asset } from './asset-cache.ts';

/** Written in by the build, so this code accepts no weights but those it was built with. */
declare const __MODEL_ASSETS__: Asset[];
export const MODEL_ASSETS = __MODEL_ASSETS__;

/** About the size of YARA-X, the largest of the files whose size the page is not told. */
const LARGEST_TOOL_BYTES = 6_000_000;
const RETRY_IN_FOOTER = 'choose "Try again" at the bottom of the page';

export type ModelBlobs = Record<string, Blob>;

interface Essentials {
  extractScript: Blob;
  inferScript: Blob;
  wasm: Blob;
  unpacker: UnpackerFiles;
  qrEngine: Blob;
}

export const assetCache = new AssetCache(new URL('./', location.href).href);
export const NETWORK_ASSETS = MODEL_ASSETS.filter(({ tier }) => tier === 'networks');
const assetsOf = (model: string): Asset[] =>
  MODEL_ASSETS.filter(({ path }) => path.startsWith(`models/${model}/`));
export const DETECTOR_ASSETS = assetsOf('detector');
export const WHOLE_FILE_ASSETS = ['whole-file', 'whole-file-pdf', 'whole-file-elf'].flatMap(
  assetsOf,
);

/** The latest attempt at each download. Analyses wait for these and never start one. */
export const downloads = {} as {
  essentials: Promise<Essentials>;
  detector: Promise<ModelBlobs>;
  wholeFile: Promise<ModelBlobs>;
  networks: Promise<ModelBlobs>;
};

function failDownload(path: string, retry = RETRY_IN_FOOTER): never {
  throw new Error(
    `A part of Bytelens (${path}) could not be downloaded. Check your connection and ${retry}. If the site was updated while this page was open, reload the page. If that does not help, this file is missing from the site.`,
  );
}

/** `retry` tells the user how to ask for it again. */
export async function fetchBlob(url: string, retry = 'try again'): Promise<Blob> {
  const fail = (): never => failDownload(url.replace(assetCache.root, ''), retry);
  const response = await fetch(url, { signal: downloadDeadline(LARGEST_TOOL_BYTES) }).catch(fail);
  return response.ok ? response.blob().catch(fail) : fail();
}

/** A model that cannot be saved still works for this visit; the offline check reports the rest. */
export async function fetchModels(
  assets: Asset[],
  onProgress?: (bytesDone: number) => void,
): Promise<ModelBlobs> {
  const blobs: ModelBlobs = {};
  let done = 0;
  for (const asset of assets) {
    const blob = await assetCache
      .obtain(asset, () => undefined)
      .catch(() => failDownload(asset.path));
    blobs[asset.path.replace('models/', '')] = blob;
    onProgress?.((done += asset.bytes));
  }
  return blobs;
}

export async function fetchEssentials(): Promise<Essentials> {
  const [extractScript, inferScript, wasm, unpackScript, sevenZip, qrEngine] = await Promise.all(
    [extractUrl, inferUrl, wasmUrl, unpackUrl, sevenZipUrl, qrUrl].map((url) =>
      fetchBlob(url, RETRY_IN_FOOTER),
    ),
  );
  // Streaming compilation insists on this type, which not every host sends.
  return {
    extractScript,
    inferScript,
    wasm: wasm.slice(0, wasm.size, 'application/wasm'),
    unpacker: { script: unpackScript, wasm: sevenZip },
    qrEngine,
  };
}
