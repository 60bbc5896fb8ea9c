// The options that every trainer takes.
export interface TrainOptions {
  /** The folder that holds `headers/` and `images/`. */
  data: string;
  seed: number;
  /** The models folder to write to. */
  out: string;
}
