// ZXing, which decodes a picture and finds the QR codes in it. It is loaded when a picture first needs it.
import type { ReaderOptions } from 'zxing-wasm/reader';

const OPTIONS: ReaderOptions = {
  formats: ['QRCode'],
  tryHarder: true,
  tryInvert: true,
  maxNumberOfSymbols: 16,
};

let loadWasm: () => Promise<ArrayBuffer>;
let engine: Promise<typeof import('zxing-wasm/reader')> | undefined;

/** The host hands over the engine's WebAssembly, which the library would otherwise download. */
export function locateQrEngine(load: typeof loadWasm): void {
  loadWasm = load;
}

async function start(): Promise<Awaited<NonNullable<typeof engine>>> {
  const [library, wasmBinary] = await Promise.all([import('zxing-wasm/reader'), loadWasm()]);
  await library.prepareZXingModule({
    overrides: { wasmBinary, locateFile: () => '' },
    fireImmediately: true,
  });
  return library;
}

/** The texts of the codes. Null if the picture cannot be decoded. */
export async function decodeQrCodes(picture: Uint8Array): Promise<string[] | null> {
  const { readBarcodes } = await (engine ??= start());
  const results = await readBarcodes(picture, OPTIONS);
  const found = results.filter(({ isValid }) => isValid).map(({ text }) => text);
  return found.length === 0 && results.length > 0 ? null : found;
}
