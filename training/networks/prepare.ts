import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { MODELS_FOLDER } from '../../src/cli/paths.ts';
import { InputError } from '../../src/common/errors.ts';
import { NETWORKS } from '../../src/ml/networks/network.ts';
import { readModel } from '../../src/ml/store.ts';
import { writeFiles } from '../write-files.ts';
import { downloadAddress, obtainCheckpoint } from './checkpoint.ts';
import { convertNetwork } from './convert.ts';
import { PUBLISHED_NETWORKS, type PublishedNetwork } from './published.ts';
import { readSafetensors } from './safetensors.ts';

/** Raise it when the same checkpoint converts to other files. */
const CONVERTER_VERSION = 1;

function originOf({ sha256 }: PublishedNetwork): string {
  return `${sha256}@${CONVERTER_VERSION}`;
}

export async function isConverted(
  network: PublishedNetwork,
  folder = MODELS_FOLDER,
): Promise<boolean> {
  return readModel<{ origin: string }>((path) => readFile(join(folder, path)), network.id).then(
    ({ manifest }) => manifest.origin === originOf(network),
    () => false,
  );
}

async function licenceOf(network: PublishedNetwork): Promise<string> {
  return [
    `${NETWORKS[network.id].title}: ImageNet weights from PyTorch Image Models, by Ross Wightman.`,
    `Source: ${downloadAddress(network)}`,
    'Changed by Bytelens: classifier removed, batch norm folded, weights quantized to 8 bits.',
    await readFile(new URL('apache-2.0.txt', import.meta.url), 'utf8'),
  ].join('\n');
}

async function prepare(network: PublishedNetwork, folder: string): Promise<void> {
  const { id } = network;
  const { weights } = readSafetensors(
    await obtainCheckpoint(network, process.env.BYTELENS_WEIGHTS),
  );
  const { files, cosine } = await convertNetwork(id, weights, { origin: originOf(network) });
  await writeFiles(folder, { [`${id}/LICENSE.txt`]: await licenceOf(network), ...files });
  console.log(
    `Converted ${NETWORKS[id].title}. Cosine with PyTorch: ${cosine.float32.toFixed(6)}, and ${cosine.int8.toFixed(4)} once quantized.`,
  );
}

/** Puts the published networks among the models. Without their weights it says so and returns. */
export async function prepareNetworks(folder = MODELS_FOLDER): Promise<void> {
  try {
    for (const network of PUBLISHED_NETWORKS) {
      if (!(await isConverted(network, folder))) await prepare(network, folder);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.warn(
      `The published image networks are missing: ${error.message}\n` +
        'The verdict works without them, but no family will be named. To add them, build again ' +
        'online, or set BYTELENS_WEIGHTS to a folder that holds them (see docs/families.md).',
    );
  }
}
