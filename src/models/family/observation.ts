// The features of one file that a family model reads.
import type { Texture } from '../../features/tamura.ts';

/** All that the classifiers are told of a file. */
export interface Observation {
  texture: Texture;
  /** By the index in `VIEWS`, and then by stage. A view that no method uses has no stages. */
  pooled: Float32Array[][];
  traits: Float32Array;
}
