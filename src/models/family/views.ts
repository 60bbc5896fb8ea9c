// The pairs of network and picture that the two image papers use.
import type { Pictures } from '../../features/picture.ts';
import type { NetworkId } from '../../ml/networks/network.ts';

/** A network looking at a picture. */
export interface View {
  network: NetworkId;
  picture: keyof Pictures;
}

export const TEXTURE_PAPER_VIEW: View = { network: 'googlenet', picture: 'byteImage' };

export const HASHING_PAPER_VIEWS: View[] = (['mobilenet', 'resnet', 'densenet'] as const).flatMap(
  (network) => (['histogramHash', 'headImage'] as const).map((picture) => ({ network, picture })),
);

export const VIEWS = [TEXTURE_PAPER_VIEW, ...HASHING_PAPER_VIEWS];
