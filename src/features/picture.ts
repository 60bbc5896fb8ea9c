/** A square grey picture, row by row, from 0 (black) to 255 (white). */
export interface Picture {
  side: number;
  pixels: Float32Array;
}

export interface Pictures {
  byteImage: Picture;
  headImage: Picture;
  histogramHash: Picture;
}

export const WHITE = 255;

/** Models name these as their inputs. Changed output means a new id. */
export const FEATURE_IDS = {
  byteImage: 'byte-image@1',
  headImage: 'head-image@1',
  histogramHash: 'histogram-hash@1',
  texture: 'tamura@1',
} as const;
