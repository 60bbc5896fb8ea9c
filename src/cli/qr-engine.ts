// Importing this tells a thread where the QR reader's WebAssembly is.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { locateQrEngine } from '../formats/pictures/qr-engine.ts';
import { BUNDLE_FOLDER } from './paths.ts';

locateQrEngine(async () => {
  const path = import.meta.env?.PROD
    ? `${BUNDLE_FOLDER}/zxing_reader.wasm`
    : createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm');
  return new Uint8Array(await readFile(path)).buffer;
});
