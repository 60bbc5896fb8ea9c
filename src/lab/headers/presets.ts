// The training settings of the Quick and Paper presets.
import type { Schedule } from '../../ml/tabular/fit-network.ts';
import type { Scaling } from '../../ml/tabular/scaling.ts';
import { paperPlan } from '../../ml/training/paper.ts';
import type { Preset } from './settings.ts';

export const TEST_SHARE = 0.2;
const PAPER_EPOCHS = 120;
/** Quick shows a network about this many cells in all, so that its time hardly grows with the table. */
const QUICK = {
  cells: 12_000_000,
  fewestEpochs: 3,
  mostEpochs: 20,
  batchSize: 128,
  fewestBatches: 16,
};

interface Recipe {
  /** One number for each column. Trees and SVMs always take that. */
  scaling: Scaling['type'];
  /** Whether networks get several channels for each column instead. */
  channels: boolean;
  /** The share of the training part on which a network's epochs are judged. */
  validationShare: number;
  /** How often an epoch visits a row that has this many copies. */
  visits(copies: number): number;
  schedule(visits: number, columns: number): Schedule;
  svmCost: number;
}

function quickSchedule(visits: number, columns: number): Schedule {
  const affordable = Math.round(QUICK.cells / (visits * columns));
  return {
    epochs: Math.min(QUICK.mostEpochs, Math.max(QUICK.fewestEpochs, affordable)),
    batchSize: Math.min(QUICK.batchSize, Math.ceil(visits / QUICK.fewestBatches)),
    learningRate: 0.003,
    warmUp: 0.1,
    weightDecay: 0.01,
    dropout: 0.1,
    patience: 8,
    smoothing: 0.02,
  };
}

export const RECIPES: Record<Preset, Recipe> = {
  quick: {
    scaling: 'logs',
    channels: true,
    validationShare: 0.1,
    visits: (copies) => Math.round(Math.sqrt(copies)),
    schedule: quickSchedule,
    svmCost: 10,
  },
  paper: {
    scaling: 'z-scores',
    channels: false,
    validationShare: 0,
    visits: (copies) => copies,
    schedule: (visits) => ({
      ...paperPlan(visits, PAPER_EPOCHS),
      epochs: PAPER_EPOCHS,
      patience: Infinity,
      smoothing: 0,
    }),
    svmCost: 1,
  },
};
