// Plots as plain data, which a worker can post and `plotSvg` can draw.
import type { Estimate } from '../statistics/intervals.ts';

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
  /** Set for a paper's figures: the index of the series that they stand beside. */
  publishedFor?: number;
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

/** In percent. `paper` holds the published figures for the same thing, if there are any. */
export interface ComparisonRow extends Estimate {
  label: string;
  paper: number[];
}

export interface ComparisonPlot {
  type: 'comparison';
  title: string;
  /** Says in the legend what the paper measured. */
  paperLabel: string;
  rows: ComparisonRow[];
}

/** Each row has a value for each name, or null where there is none. */
export interface BarPlot {
  type: 'bars';
  title: string;
  names: string[];
  unit: string;
  rows: { label: string; values: (number | null)[] }[];
}

export type Plot = XyPlot | MatrixPlot | ComparisonPlot | BarPlot;

/** `share` runs from 0 to 1, and `paper` is in percent. */
export function comparisonRow(label: string, share: Estimate, paper: number[] = []): ComparisonRow {
  const [value, low, high] = [share.value, share.low, share.high].map((part) => 100 * part);
  return { label, value, low, high, paper };
}
