// What an experiment gives back, and what it reports while it runs.
import type { Plot, XyPlot } from './plots/plot.ts';

export interface LabTable {
  title: string;
  /** A column's unit is part of its name, as in "Accuracy (%)". */
  columns: string[];
  /** Numbers are already rounded for showing; null is an empty cell. */
  rows: (string | number | null)[][];
}

/** The conclusion that a result opens with. */
export interface Finding {
  sentence: string;
  /** This run's figures beside the paper's. */
  chart: Plot;
  /** That paper's title. */
  paper: string;
}

/** What an experiment found. The page, the exports and the command line only render it. */
export interface LabResult {
  title: string;
  finding: Finding;
  /** The preset, the split and the seed, and whether the data is synthetic. Exports carry it. */
  provenance: string;
  /** How the test samples were chosen. Saved files and models are named after it. */
  split: 'grouped' | 'random';
  /** The settings, and anything that limits the figures, in plain sentences. */
  notes: string[];
  tables: LabTable[];
  plots: Plot[];
  /** Each method's mean test accuracy and macro-F1, from 0 to 1. */
  scores: { method: string; accuracy: number; macroF1: number }[];
}

export interface LabProgress {
  stage: string;
  /** The share of the whole run's expected time that is behind it, from 0 to 1. */
  done: number;
  /** The training curves of the model now being fitted. */
  curve?: XyPlot;
}

export type OnProgress = (progress: LabProgress) => void;

/** A model from the Lab, in the layout of the shipped ones: `<kind>/manifest.json` and weights. */
export interface TrainedModel {
  kind: 'family' | 'opinion';
  files: Record<string, Uint8Array>;
}
