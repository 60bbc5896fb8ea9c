// The labelled rows that the tabular learners take.

/** The most that a table may have. It also bounds what a saved model may list. */
export const MAX_ROWS = 500_000;

/** Stands for all the rows that have the same values and label. */
export interface DistinctRow {
  values: Float64Array;
  /** 1 for malware, 0 for a benign file. */
  label: number;
  /** How many rows it stands for. */
  copies: number;
}

/** The same with its values scaled, as a learner sees it. */
export interface EncodedRow extends Omit<DistinctRow, 'values'> {
  input: Float32Array;
}
