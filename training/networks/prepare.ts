// Converts the published image networks and puts them among the models.
import pLimit from 'p-limit';
import { MODELS_FOLDER } from '../../src/cli/paths.ts';
import { NETWORKS } from '../../src/ml/networks/network.ts';
import { apacheLicence, isConvertedFrom } from '../converted.ts';
import { obtain, warnIfMissing } from '../obtain.ts';
import { writeFiles } from '../write-files.ts';
import { convertNetwork } from './convert.ts';
import {
  checkpointOf,
  PUBLISHED_NETWORKS,
  WEIGHTS_CACHE,
  type PublishedNetwork,
} from './published.ts';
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
  return isConvertedFrom(originOf(network), folder, network.id);
}

async function licenceOf(network: PublishedNetwork): Promise<string> {
  return apacheLicence([
    `${NETWORKS[network.id].title}: ImageNet weights from PyTorch Image Models, by Ross Wightman.`,
    `Source: ${checkpointOf(network).address}`,
    'Changed by Bytelens: classifier removed, batch norm folded, weights quantized to 8 bits.',
  ]);
}

async function convert(
  network: PublishedNetwork,
  checkpoint: Buffer,
  folder: string,
): Promise<void> {
  const { id } = network;
  const { weights } = readSafetensors(checkpoint);
  const { files, cosine } = await convertNetwork(id, weights, { origin: originOf(network) });
  await writeFiles(folder, { [`${id}/LICENSE.txt`]: await licenceOf(network), ...files });
  console.log(
    `Converted ${NETWORKS[id].title}. Cosine with PyTorch: ${cosine.float32.toFixed(6)}, and ${cosine.int8.toFixed(4)} once quantized.`,
  );
}

/** Each network whose weights cannot be had costs one line of warning, and the others go on. */
export async function prepareNetworks(folder = MODELS_FOLDER): Promise<void> {
  // Downloads overlap, but conversions share one back end.
  const inTurn = pLimit(1);
  const prepare = async (network: PublishedNetwork): Promise<void> => {
    if (await isConverted(network, folder)) return;
    const checkpoint = await obtain(checkpointOf(network), { cache: WEIGHTS_CACHE });
    await inTurn(convert, network, checkpoint, folder);
  };
  await Promise.all(
    PUBLISHED_NETWORKS.map((network) =>
      warnIfMissing(
        `${NETWORKS[network.id].title} is missing, so no family will be named`,
        prepare(network),
      ),
    ),
  );
}
