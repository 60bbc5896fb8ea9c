/** The most that a table may have. It also bounds what a saved model may list. */
export const MAX_ROWS = 500_000;

/** A distinct row of a table. */
export interface Sample {
  values: Float64Array;
  /** 1 for malware, 0 for a benign file. */
  label: number;
  /** How many rows it stands for. */
  copies: number;
}

/** Samples as a learner sees them. */
export interface Encoded extends Omit<Sample, 'values'> {
  input: Float32Array;
}
