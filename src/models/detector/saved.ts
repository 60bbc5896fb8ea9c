import { InputError } from '../../core/errors.ts';
import type { HeaderVector } from '../../core/pe/header-vector.ts';
import type { Detection, Kind } from '../../core/report.ts';
import { packModel, readModel, type ModelFiles, type Weights } from '../store.ts';
import { layerSizes, type CnnShape, type CnnWeights } from '../training/cnn.ts';
import type { Encoding } from './encoding.ts';
import { INPUTS_ID } from './inputs.ts';
import type { UsualTraits } from './reasons.ts';

export const DETECTOR_ID = 'detector';

export interface Networks {
  encoding: Encoding;
  shape: CnnShape;
  /** Their logits are averaged. */
  members: CnnWeights[];
}

export interface SavedDetector extends Networks {
  calibration: Record<Kind, Detection['calibration']>;
  usual: UsualTraits;
  /** What a back end must reproduce before it is trusted. */
  reference: { header: HeaderVector; logit: number }[];
}

type Fields = Omit<SavedDetector, 'members'> & { input: string; members: number };

const tensorName = (member: number, layer: number, part: 'kernel' | 'bias'): string =>
  `${member}/${layer}/${part}`;

/** `about` goes into the manifest for readers: the seed, data credit and measured figures. */
export function packDetector(
  { members, ...rest }: SavedDetector,
  about: object,
): Promise<Record<string, Uint8Array>> {
  const weights: Weights = {};
  members.forEach((layers, m) =>
    layerSizes(rest.shape).forEach(({ inputs, outputs }, l) => {
      weights[tensorName(m, l, 'kernel')] = { shape: [inputs, outputs], values: layers[l].kernel };
      weights[tensorName(m, l, 'bias')] = { shape: [outputs], values: layers[l].bias };
    }),
  );
  const fields: Fields = { input: INPUTS_ID, members: members.length, ...rest };
  return packModel(DETECTOR_ID, { ...about, ...fields }, weights);
}

export async function readDetector(files: ModelFiles): Promise<SavedDetector> {
  const { manifest, weights } = await readModel<Fields>(files, DETECTOR_ID);
  if (manifest.input !== INPUTS_ID) {
    throw new InputError('The detector was trained for another version of Bytelens.');
  }
  const members = Array.from({ length: manifest.members }, (_, m) =>
    layerSizes(manifest.shape).map((_size, l) => ({
      kernel: weights[tensorName(m, l, 'kernel')].values,
      bias: weights[tensorName(m, l, 'bias')].values,
    })),
  );
  return { ...manifest, members };
}
