// Holds the Lab's data and runs its experiments, off the page's thread.
import { expose } from 'comlink';
import { embeddingCache } from '../src/app/browser/embedding-cache.ts';
import { blobSource, type ByteSource } from '../src/bytes/byte-source.ts';
import { blobEntry, type Entry, type PickedFile } from '../src/bytes/entry.ts';
import { InputError } from '../src/common/errors.ts';
import { MAX_MODEL_NAME_LENGTH } from '../src/common/lab-limits.ts';
import { customLoader } from '../src/lab/custom-model.ts';
import { readDataSet, type DataSet } from '../src/lab/datasets/data-set.ts';
import { LEAST_CLASS_SAMPLES } from '../src/lab/datasets/limits.ts';
import { checkEnoughClasses } from '../src/lab/datasets/selection.ts';
import { samplesIn } from '../src/lab/datasets/single-file.ts';
import { surveyOf, type Survey } from '../src/lab/datasets/survey.ts';
import type { ImageOptions } from '../src/lab/experiments/experiment.ts';
import {
  estimateImageRun,
  runImageExperiment,
  type ImageEstimate,
} from '../src/lab/experiments/run.ts';
import { runHeaderExperiment } from '../src/lab/headers/experiment.ts';
import { whyNoLabel } from '../src/lab/headers/labels.ts';
import { readColumnTable, type ColumnTable } from '../src/lab/headers/read-table.ts';
import type { HeaderSettings } from '../src/lab/headers/settings.ts';
import {
  planRun,
  summarizeTable,
  type HeaderPlan,
  type HeaderSummary,
} from '../src/lab/headers/summary.ts';
import { syntheticHeaderTable } from '../src/lab/headers/synthetic.ts';
import { decodeModelFile, encodeModelFile, type NamedModel } from '../src/lab/model-file.ts';
import type { LabResult, OnProgress, TrainedModel } from '../src/lab/result.ts';
import { syntheticDataSet } from '../src/lab/synthetic/families.ts';
import {
  trainSaltingDemo,
  type SaltedAnswer,
  type SaltingDemo,
} from '../src/lab/synthetic/salting-demo.ts';
import type { RuntimeOptions } from '../src/ml/runtime.ts';
import { blobFiles } from '../src/ml/store.ts';
import { locateWasm, startWasm } from '../src/ml/wasm.ts';
import { gpuStarter, type BackendChoice } from '../src/ml/webgpu.ts';

const PROGRESS_EVERY_MS = 250;

export interface Networks {
  files: Record<string, Blob>;
  choice: BackendChoice;
}

export interface LabOutcome {
  result: LabResult;
  model?: TrainedModel | null;
  /** Why Analyze could not use what was trained. */
  whyUnusable?: string | null;
}

export type LabContents = { table: HeaderSummary } | { samples: Survey };

let dataSet: DataSet;
let table: ColumnTable;
let demo: SaltingDemo;

function runtimeOptions({ files, choice }: Networks): RuntimeOptions {
  return { files: blobFiles(files), startGpu: gpuStarter(navigator.gpu, choice) };
}

function throttled(onProgress: OnProgress): OnProgress {
  let last = -Infinity;
  return (progress) => {
    if (performance.now() - last < PROGRESS_EVERY_MS) return;
    last = performance.now();
    onProgress(progress);
  };
}

async function openTable(source: ByteSource): Promise<LabContents> {
  table = await readColumnTable(source);
  const summary = summarizeTable(table);
  // Data that no run could use is refused here, so that it never replaces what is open.
  const problem = whyNoLabel(summary.labels);
  if (problem) throw new InputError(problem);
  return { table: summary };
}

async function openSamples(entries: Entry[], onProgress: OnProgress): Promise<LabContents> {
  dataSet = await readDataSet(entries, throttled(onProgress));
  const survey = await surveyOf(dataSet);
  checkEnoughClasses(
    survey.classes.filter(({ tooSmall }) => !tooSmall).length,
    LEAST_CLASS_SAMPLES,
  );
  return { samples: survey };
}

const labWorker = {
  start(wasm: Blob): Promise<void> {
    locateWasm(URL.createObjectURL(wasm));
    return startWasm();
  },

  async openFile(file: Blob, onProgress: OnProgress): Promise<LabContents> {
    const source = blobSource(file);
    const samples = await samplesIn(source);
    return samples ? openSamples(samples, onProgress) : openTable(source);
  },
  openFolder: (files: PickedFile[], onProgress: OnProgress): Promise<LabContents> =>
    openSamples(files.map(blobEntry), onProgress),
  openSyntheticFamilies: (onProgress: OnProgress): Promise<LabContents> =>
    openSamples(syntheticDataSet(), onProgress),
  openSyntheticHeaders: (): Promise<LabContents> =>
    openTable(blobSource(new Blob([syntheticHeaderTable()]))),

  planHeaders: (settings: HeaderSettings): HeaderPlan => planRun(table, settings),
  runHeaders: (settings: HeaderSettings, onProgress: OnProgress): Promise<LabOutcome> =>
    runHeaderExperiment(table, settings, throttled(onProgress)),

  planImages: (options: ImageOptions): ImageEstimate => estimateImageRun(dataSet, options),
  runImages: (
    options: ImageOptions,
    networks: Networks,
    cached: boolean,
    onProgress: OnProgress,
  ): Promise<LabOutcome> =>
    runImageExperiment(dataSet, options, {
      ...runtimeOptions(networks),
      cache: cached ? embeddingCache : undefined,
      onProgress: throttled(onProgress),
    }),

  pack: (model: NamedModel): Blob => encodeModelFile(model),
  async rename(file: Blob, wanted: string): Promise<{ name: string; file: Blob }> {
    const name = wanted.slice(0, MAX_MODEL_NAME_LENGTH);
    return { name, file: encodeModelFile({ ...(await decodeModelFile(blobSource(file))), name }) };
  },
  /** Loads the model as Analyze would, so that nothing is saved which could not be used. */
  async inspect(file: Blob, files: Networks['files']): Promise<Pick<NamedModel, 'kind' | 'name'>> {
    const model = await decodeModelFile(blobSource(file));
    (await customLoader(model)(blobFiles(files))).dispose();
    return { kind: model.kind, name: model.name };
  },

  async trainDemo(networks: Networks, onProgress: OnProgress): Promise<Omit<SaltingDemo, 'mix'>> {
    demo = await trainSaltingDemo({
      ...runtimeOptions(networks),
      onProgress: throttled(onProgress),
    });
    const { labels, examples, unseen, own, donor } = demo;
    return { labels, examples, unseen, own, donor };
  },
  mix: (share: number): Promise<SaltedAnswer> => demo.mix(share),
};

export type LabWorker = typeof labWorker;
expose(labWorker);
