// The hashing paper's experiment: the histogram hash against the plain picture, under salting.
import { range } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import type { XyPlot } from '../plots/plot.ts';
import { standardized } from '../../ml/classifiers/classifier.ts';
import { networksOf } from '../../models/family/methods.ts';
import type { View } from '../../models/family/views.ts';
import type { NetworkId } from '../../ml/networks/network.ts';
import { onWasm } from '../../ml/classifiers/products.ts';
import { seededRandom } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import { confusionOf, type Confusion } from '../metrics/confusion.ts';
import { adamHead, type Epoch } from './adam-head.ts';
import { drawDonors } from './donors.ts';
import { embedAll, embeddingSeconds, lastStages, type RunContext } from './embedding.ts';
import type { Experiment, ImageOptions } from './experiment.ts';
import { hashingReport, methodName, type Regime, type Trial } from './hashing-report.ts';
import { HASHING_NETWORKS, hashingViews } from './networks.ts';
import { predictAll } from './predict.ts';
import { MAX_SALT_PERCENT } from './salting.ts';
import { cutIntoBlocks, examplesAt, DISTINCT_TESTS, repeatSplit } from './splits.ts';

const PRESETS: Record<
  ImageOptions['preset'],
  { networks: NetworkId[]; levels: number[]; repeats: number }
> = {
  quick: { networks: ['mobilenet'], levels: [0, 20, 40], repeats: 1 },
  paper: {
    networks: HASHING_NETWORKS,
    levels: [0, 10, 20, 30, 40],
    repeats: DISTINCT_TESTS,
  },
};
const FIT_SECONDS_A_SAMPLE = 8e-4;

/** Tests a trained head on one level's embeddings. */
type Head = (rows: Float32Array[]) => Confusion;

/** One network and picture, on one repeat's split. */
interface Arm {
  view: View;
  split: ReturnType<typeof repeatSplit>;
  seed: number;
}

function curveOf(subject: string, epochs: Epoch[]): XyPlot {
  const series = (name: string, key: keyof Epoch): XyPlot['series'][number] => ({
    name,
    points: epochs.map((epoch, i) => ({ x: i + 1, y: epoch[key] })),
  });
  return {
    type: 'lines',
    title: `Training: ${subject}`,
    xLabel: 'Epoch',
    yLabel: 'Cross-entropy',
    series: [series('Training', 'trainingLoss'), series('Validation', 'validationLoss')],
  };
}

/** `versions` holds the embeddings of every sample at each level that it is to learn from. */
function trainHead(
  { split, seed }: Arm,
  versions: Float32Array[][],
  selection: Selection,
  onEpoch: (epochs: Epoch[]) => void,
): Head {
  const parts = [split.train, split.validation].flatMap((part) =>
    versions.map((rows) => examplesAt(part, rows, selection)),
  );
  const classCount = selection.labels.length;
  const classifier = standardized(adamHead(versions.length * split.validation.length, onEpoch));
  const weights = classifier.fit(
    {
      rows: parts.flatMap(({ rows }) => rows),
      labels: parts.flatMap(({ labels }) => labels),
      classCount,
    },
    seededRandom(seed),
  );
  return (rows) => {
    const asked = examplesAt(split.test, rows, selection);
    return confusionOf(asked.labels, predictAll(classifier, weights, asked), classCount);
  };
}

/** Trains and tests an arm level by level, beginning with the clean files. */
class ArmRun {
  readonly trials: Trial[] = [];
  cleanCurve?: XyPlot;
  private readonly heads: Partial<Record<Regime, Head>> = {};

  constructor(
    readonly arm: Arm,
    private readonly selection: Selection,
    private readonly progress: RunContext['progress'],
  ) {}

  /** The first salted level also trains the mixed head, so no other level need stay in memory. */
  takeLevel(level: number, rows: Float32Array[], clean: Float32Array[]): void {
    this.heads.each = this.train(`${level}% salt`, [rows]);
    this.heads.clean ??= this.heads.each;
    if (level > 0 && !this.heads.mixed) {
      this.heads.mixed = this.train(`clean and ${level}% salt`, [clean, rows]);
      this.test('mixed', 0, clean);
    }
    for (const regime of Object.keys(this.heads) as Regime[]) this.test(regime, level, rows);
  }

  private test(regime: Regime, level: number, rows: Float32Array[]): void {
    this.trials.push({ view: this.arm.view, regime, level, counts: this.heads[regime]!(rows) });
  }

  private train(trainingSet: string, versions: Float32Array[][]): Head {
    const subject = `${methodName(this.arm.view)}, ${trainingSet}`;
    const head = trainHead(this.arm, versions, this.selection, (epochs) => {
      const curve = curveOf(subject, epochs);
      if (!this.heads.clean) this.cleanCurve = curve;
      this.progress.show(`Training ${subject}`, curve);
    });
    this.progress.spend(FIT_SECONDS_A_SAMPLE * versions.length * this.selection.samples.length);
    return head;
  }
}

/** 0, and then the highest first. */
function orderLevels(levels: number[]): number[] {
  if (levels.some((level) => !(level >= 0 && level <= MAX_SALT_PERCENT))) {
    throw new InputError(`A salting level must be between 0 and ${MAX_SALT_PERCENT}%.`);
  }
  return [...new Set([0, ...levels.toSorted((a, b) => b - a)])];
}

/** Three networks, on the plain picture and on the histogram hash, as the files are salted. */
export const hashingExperiment: Experiment = {
  needsBytes: true,
  plan(selection, options) {
    const preset = PRESETS[options.preset];
    const levels = orderLevels(options.levels ?? preset.levels);
    const views = hashingViews(options.networks ?? preset.networks);
    const { samples } = selection;
    const random = seededRandom(options.seed);
    const blocks = cutIntoBlocks(selection, random);
    const saltedAt = drawDonors(samples, blocks, random);
    const splits = range(preset.repeats).map((repeat) => repeatSplit(blocks, repeat));
    const arms = views.flatMap((view) =>
      splits.map((split, repeat) => ({ view, split, seed: options.seed + repeat })),
    );
    const versionsLearnt = levels.length + (levels.length > 1 ? 2 : 0);
    return {
      networks: networksOf(views),
      seconds:
        levels.length * embeddingSeconds(samples, views) +
        arms.length * versionsLearnt * samples.length * FIT_SECONDS_A_SAMPLE,
      async run(context) {
        const runs = arms.map((arm) => new ArmRun(arm, selection, context.progress));
        let clean: Float32Array[][] = [];
        for (const level of levels) {
          const stage = `Embedding the files with ${level}% salt`;
          const rows = (await embedAll(saltedAt(level), views, stage, context)).map(lastStages);
          if (level === 0) clean = rows;
          await onWasm(() => {
            for (const run of runs) {
              const at = views.indexOf(run.arm.view);
              run.takeLevel(level, rows[at], clean[at]);
            }
          });
        }
        const trials = runs.flatMap((run) => run.trials);
        const curves = views.map((view) => runs.find(({ arm }) => arm.view === view)!.cleanCurve!);
        return { result: hashingReport({ trials, views, splits, clean, curves }, selection) };
      },
    };
  },
};
