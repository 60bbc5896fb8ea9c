import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sha256 } from 'hash-wasm';
import { InputError, messageOf } from '../../src/common/errors.ts';
import { writeFiles } from '../write-files.ts';
import { WEIGHTS_CACHE, type PublishedNetwork } from './published.ts';

const FILE_NAME = 'model.safetensors';
/** A slow line may take as long as it needs; one that has gone silent may not. */
const SILENCE_MS = 20_000;

export function downloadAddress({ repository, revision }: PublishedNetwork): string {
  return `https://huggingface.co/${repository}/resolve/${revision}/${FILE_NAME}`;
}

async function download(address: string): Promise<Buffer> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error('no answer came')), SILENCE_MS);
  try {
    const response = await fetch(address, { signal: silence.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const chunks: Uint8Array[] = [];
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      timer.refresh();
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new InputError(`${address} could not be downloaded (${messageOf(error)}).`);
  } finally {
    clearTimeout(timer);
  }
}

/** The published checkpoint, from `folder` if one is named, else from the cache or the hub. */
export async function obtainCheckpoint(
  network: PublishedNetwork,
  folder?: string,
): Promise<Buffer> {
  const path = join(basename(network.repository), FILE_NAME);
  const location = join(folder || WEIGHTS_CACHE, path);
  const isGenuine = async (bytes: Buffer): Promise<boolean> =>
    (await sha256(bytes)) === network.sha256;

  const stored = await readFile(location).catch(() => null);
  if (stored && (await isGenuine(stored))) return stored;
  if (folder) {
    const fault = stored ? 'does not match the published hash' : 'could not be read';
    throw new InputError(`${location} ${fault}.`);
  }
  const address = downloadAddress(network);
  const bytes = await download(address);
  if (!(await isGenuine(bytes))) {
    throw new InputError(`${address} does not match the published hash.`);
  }
  await writeFiles(WEIGHTS_CACHE, { [path]: bytes });
  return bytes;
}
