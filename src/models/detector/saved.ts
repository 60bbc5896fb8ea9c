// Writes and reads the detector's manifest and weights.
import type { Detection } from '../../checks/models/answers.ts';
import { InputError } from '../../common/errors.ts';
import type { HeaderVector } from '../../formats/pe/header-vector.ts';
import type { ProgramKind } from '../../formats/pe/kind.ts';
import { packModel, readModel, type ModelFiles, type Weights } from '../../ml/store.ts';
import { layerSizes, type CnnShape, type CnnWeights } from '../../ml/training/cnn.ts';
import { NODE_WIDTH } from '../../ml/tree-nodes.ts';
import { INPUTS_ID } from './inputs.ts';
import type { UsualTraits } from './reasons.ts';

export const DETECTOR_ID = 'detector';

/** All that it takes to score a header. */
export interface ScoringModel {
  /** The quantiles of each input. */
  knots: number[][];
  shape: CnnShape;
  /** Their logits are averaged. */
  members: CnnWeights[];
  forest: Float32Array[];
  /** The log-odds that balancing took from each kind. Adding them back makes kinds comparable. */
  offsets: Record<ProgramKind, number>;
}

export interface SavedDetector extends ScoringModel {
  calibration: Record<ProgramKind, Detection['calibration']>;
  usual: UsualTraits;
  /** What a back end must reproduce before it is trusted. */
  reference: { header: HeaderVector; logit: number }[];
}

type Fields = Omit<SavedDetector, 'members' | 'forest'> & {
  input: string;
  members: number;
  trees: number;
};

const tensorName = (member: number, layer: number, part: 'kernel' | 'bias'): string =>
  `${member}/${layer}/${part}`;

const treeName = (tree: number): string => `tree/${tree}`;

/** `about` goes into the manifest for readers: the seed, data credit and measured figures. */
export function packDetector(
  { members, forest, ...rest }: SavedDetector,
  about: object,
): Promise<Record<string, Uint8Array>> {
  const weights: Weights = {};
  members.forEach((layers, m) =>
    layerSizes(rest.shape).forEach(({ inputs, outputs }, l) => {
      weights[tensorName(m, l, 'kernel')] = { shape: [inputs, outputs], values: layers[l].kernel };
      weights[tensorName(m, l, 'bias')] = { shape: [outputs], values: layers[l].bias };
    }),
  );
  forest.forEach((values, t) => {
    weights[treeName(t)] = { shape: [values.length / NODE_WIDTH, NODE_WIDTH], values };
  });
  const fields: Fields = {
    input: INPUTS_ID,
    members: members.length,
    trees: forest.length,
    ...rest,
  };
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
  const forest = Array.from({ length: manifest.trees }, (_, t) => weights[treeName(t)].values);
  return { ...manifest, members, forest };
}
