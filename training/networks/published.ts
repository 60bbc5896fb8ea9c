// The image networks that the build downloads, each pinned by its hash.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { NetworkId } from '../../src/ml/networks/network.ts';
import type { PinnedFile } from '../obtain.ts';

/** Downloads and checkpoints, before they are converted. */
export const WEIGHTS_CACHE = fileURLToPath(new URL('../../.cache/networks', import.meta.url));

/** `model.safetensors` of a Hugging Face repository, under Apache-2.0. */
export interface PublishedNetwork {
  id: NetworkId;
  repository: string;
  revision: string;
  sha256: string;
}

export const PUBLISHED_NETWORKS: PublishedNetwork[] = [
  {
    id: 'mobilenet',
    repository: 'timm/mobilenetv2_100.ra_in1k',
    revision: '5afa12513b048c79b9147a5d210e9bdc50035481',
    sha256: '55ea4fb3a96010b933710ebf44fc965b070d5cd054d3f35e44f2d1320b4a714e',
  },
  {
    id: 'resnet',
    repository: 'timm/resnet18.a1_in1k',
    revision: '491b427b45c94c7fb0e78b5474cc919aff584bbf',
    sha256: '80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612',
  },
  {
    id: 'densenet',
    repository: 'timm/densenet121.ra_in1k',
    revision: '92007b6200e0b4a4fe68cb4e3947022a928aaaae',
    sha256: 'eae900d8ae5b3716efa7f443fcc692aeb5a7f01f72581835c03c8c495f9eda10',
  },
];

export function checkpointOf({ repository, revision, sha256 }: PublishedNetwork): PinnedFile {
  return {
    path: `${basename(repository)}/model.safetensors`,
    address: `https://huggingface.co/${repository}/resolve/${revision}/model.safetensors`,
    sha256,
  };
}
