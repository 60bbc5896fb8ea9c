// The header experiment's settings. It imports little, so that
// the command line can list the choices without loading tfjs.
import { InputError } from '../../common/errors.ts';
import { MAX_REPEATS } from '../../common/lab-limits.ts';
import type { Method } from '../../ml/tabular/architectures.ts';
import { checkRange, checkSeed } from '../settings.ts';

export const METHODS: Record<Method, string> = {
  model1: 'MODEL1 (1D-CNN, 16-32-64)',
  model2: 'MODEL2 (1D-CNN, 16-16-16)',
  model3: 'MODEL3 (1D-CNN, 32-32-32)',
  model4: 'MODEL4 (1D-CNN, 64-64-64)',
  dnn2: '2-layer DNN',
  dnn4: '4-layer DNN',
  dnn7: '7-layer DNN',
  'cnn-lstm': '1D-CNN with LSTM',
  tree: 'Decision tree',
  svm: 'SVM',
};

export const PRESETS = {
  quick: 'Quick: richer inputs, a few epochs and early stopping',
  paper: "Paper: z-scores and 120 epochs, at the paper's settings",
};

export const SPLITS = {
  grouped: 'Duplicates grouped: no test row has a copy in training',
  random: 'Random, as in the paper: copies of a row can be in both training and testing',
};

export type { Method };
export type Preset = keyof typeof PRESETS;
export type Split = keyof typeof SPLITS;

/** Which of a table's columns a run reads. */
export interface ColumnSettings {
  label: string;
  /** The label's value that means malware. If absent, it is guessed from the names. */
  malware?: string;
  /** Columns to use although they are left out by default. */
  keep: string[];
  /** Columns to leave out although they are used by default. */
  drop: string[];
  /** Use only columns that the parser can give, so that the model can be a second opinion. */
  reproducibleOnly: boolean;
}

export interface HeaderSettings extends ColumnSettings {
  methods: Method[];
  preset: Preset;
  split: Split;
  /** Of the first repeat; each further one takes the next. */
  seed: number;
  repeats: number;
}

export const DEFAULT_SETTINGS: Omit<HeaderSettings, 'label'> = {
  keep: [],
  drop: [],
  reproducibleOnly: false,
  methods: ['model1'],
  preset: 'quick',
  split: 'grouped',
  seed: 1,
  repeats: 1,
};

export function checkSettings({ methods, seed, repeats }: HeaderSettings): void {
  if (methods.length === 0) throw new InputError('Choose at least one method.');
  checkSeed(seed);
  checkRange('number of repeats', repeats, 1, MAX_REPEATS);
}
