export interface Point {
  x: number;
  y: number;
  /** The ends of an interval around `y`. */
  low?: number;
  high?: number;
}

export interface Series {
  name: string;
  points: Point[];
}

/** `lines` joins each series' points; `scatter` does not, and its axes have no scale. */
export interface XyPlot {
  type: 'lines' | 'scatter';
  title: string;
  xLabel: string;
  yLabel: string;
  series: Series[];
}

/** `counts[actual][predicted]`, both in the order of `labels`. */
export interface MatrixPlot {
  type: 'matrix';
  title: string;
  labels: string[];
  counts: number[][];
}

export type Plot = XyPlot | MatrixPlot;
