// Importing this tells a thread where the QR reader's WebAssembly is.
import { readFile } from 'node:fs/promises';
import { locateQrEngine } from '../formats/pictures/qr-engine.ts';
import { packageFile } from './paths.ts';

locateQrEngine(async () => {
  const path = packageFile('zxing-wasm/reader/zxing_reader.wasm');
  return new Uint8Array(await readFile(path)).buffer;
});
