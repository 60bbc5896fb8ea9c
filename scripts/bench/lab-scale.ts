// Times the Lab on a data set of Malimg's size.
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groups, range, sum } from 'd3-array';
import { encode } from 'fast-png';
import { withFileSource } from '../../src/cli/disk.ts';
import { entriesAt } from '../../src/cli/entries.ts';
import { diskCache } from '../../src/cli/lab/disk-cache.ts';
import { labProgress } from '../../src/cli/lab/output.ts';
import { shippedModels } from '../../src/cli/model-files.ts';
import { InputError } from '../../src/common/errors.ts';
import { byteImageWidth } from '../../src/features/geometry.ts';
import { countOf, formatPercent, formatSize } from '../../src/common/format.ts';
import { readDataSet, type DataSet } from '../../src/lab/datasets/data-set.ts';
import { selectSamples } from '../../src/lab/datasets/selection.ts';
import { surveyOf } from '../../src/lab/datasets/survey.ts';
import { embedAll, lastStages, type Probe } from '../../src/lab/experiments/embedding.ts';
import type { ImageOptions } from '../../src/lab/experiments/experiment.ts';
import { withNetworks } from '../../src/lab/experiments/networks.ts';
import { predictAll } from '../../src/lab/experiments/predict.ts';
import { Progress } from '../../src/lab/experiments/progress.ts';
import { runImageExperiment, type LabContext } from '../../src/lab/experiments/run.ts';
import { examplesAt, foldSplits } from '../../src/lab/experiments/splits.ts';
import { CLASSIFIERS } from '../../src/lab/experiments/texture.ts';
import { onWasm } from '../../src/ml/classifiers/products.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { corpusFile, readCorpusRows, type CorpusRow } from '../../training/corpus/rows.ts';

/** Delete it to measure afresh: the pictures and their embeddings are kept here. */
const FOLDER = join(import.meta.dirname, '../../.cache/lab-scale');
const MALIMG = { images: 10_000, bytes: 1e9, classes: 25, duplicateShare: 0.1 };
const LEAST_FILE_BYTES = 1024 * 1024;
const SLICE_ALIGNMENT = 4096;
const OPTIONS: ImageOptions = { experiment: 'family', preset: 'quick', split: 'grouped', seed: 1 };

/** The publishers with the most bytes are the classes, as unequal in size as Malimg's. */
function classesOfImages(): CorpusRow[][] {
  const large = readCorpusRows().filter(({ size }) => size >= LEAST_FILE_BYTES);
  const publishers = groups(large, ({ publisher }) => publisher)
    .map(([, rows]) => rows)
    .sort((a, b) => sum(b, ({ size }) => size) - sum(a, ({ size }) => size))
    .slice(0, MALIMG.classes);
  if (!publishers.flat().every(({ sha256 }) => existsSync(corpusFile(sha256)))) {
    throw new InputError('This needs the benign corpus. `npm run corpus` fetches it.');
  }
  const total = sum(publishers, (_, rank) => 1 / (rank + 1));
  return publishers
    .flatMap((rows, rank) => range(Math.ceil(MALIMG.images / total / (rank + 1))).map(() => rows))
    .slice(-MALIMG.images);
}

async function sliceAsPng(row: CorpusRow, wanted: number, position: number): Promise<Uint8Array> {
  const width = byteImageWidth(wanted);
  const height = Math.floor(Math.min(wanted, row.size) / width);
  const room = Math.floor((row.size - width * height) / SLICE_ALIGNMENT);
  const data = await withFileSource(corpusFile(row.sha256), (file) =>
    file.read(Math.floor(position * room) * SLICE_ALIGNMENT, width * height),
  );
  return encode({ width, height, channels: 1, data }, { zlib: { level: 1 } });
}

async function makeImages(folder: string): Promise<void> {
  const random = seededRandom(OPTIONS.seed);
  const classes = classesOfImages();
  const part = `${folder}.part`;
  await rm(part, { recursive: true, force: true });
  let [png, pixels, written]: [Uint8Array, number, number] = [new Uint8Array(), 1, 1];
  for (const [i, rows] of classes.entries()) {
    if (rows !== classes[i - 1] || random() > MALIMG.duplicateShare) {
      const share = MALIMG.bytes / MALIMG.images;
      const wanted = Math.round(share * (0.5 + random()) * (pixels / written));
      png = await sliceAsPng(rows[Math.floor(random() * rows.length)], wanted, random());
      [pixels, written] = [pixels + wanted, written + png.length];
    }
    const label = join(part, rows[0].publisher.replace(/\W/g, '-'));
    await mkdir(label, { recursive: true });
    await writeFile(join(label, `${i}.png`), png);
  }
  await rename(part, folder);
}

async function measure<T>(name: string, work: () => Promise<T>): Promise<T> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  const peak = formatSize(process.resourceUsage().maxRSS * 1024);
  console.log(
    `${name}: ${((user + system) / 1e6).toFixed(1)} s of CPU; peak memory so far ${peak}`,
  );
  return result;
}

/** MobileNet's cached 1,280 features stand in for GoogLeNet's 1,024, to spare a second network. */
async function fitTextureClassifiers(dataSet: DataSet, context: LabContext): Promise<void> {
  const selection = selectSamples(dataSet, OPTIONS, { needsBytes: false });
  const specimens = selection.samples.map((sample) => ({ sample }));
  const probes: Probe[] = ['texture', { network: 'mobilenet', picture: 'histogramHash' }];
  const embeddings = await withNetworks(['mobilenet'], context, (networks) =>
    embedAll(specimens, probes, '', { networks, cache: context.cache, progress: new Progress(1) }),
  );
  const random = seededRandom(OPTIONS.seed);
  const { train, test } = foldSplits(selection, random).holdOut;
  for (const rows of embeddings.map(lastStages)) {
    const [learnt, asked] = [train, test].map((part) => examplesAt(part, rows, selection));
    for (const [name, classifier] of Object.entries(CLASSIFIERS)) {
      await measure(`  ${name} on ${rows[0].length} features`, () =>
        onWasm(() => predictAll(classifier, classifier.fit(learnt, random), asked)),
      );
    }
  }
}

/** Trains on a Malimg-sized folder made of slices of the benign corpus. */
export async function labScale(): Promise<void> {
  const images = join(FOLDER, 'images');
  if (!existsSync(images)) await measure('Making the pictures', () => makeImages(images));
  const entries = await entriesAt(images);
  console.log(`${countOf(entries.length, 'PNG')}, ${formatSize(sum(entries, ({ size }) => size))}`);
  const cache = await diskCache(join(FOLDER, 'embeddings'));
  const context = { files: shippedModels, cache, onProgress: labProgress() };
  const dataSet = await measure('Reading and grouping', () => readDataSet(entries));
  await measure('The survey', () => surveyOf(dataSet));
  const train = (): ReturnType<typeof runImageExperiment> =>
    runImageExperiment(dataSet, OPTIONS, context);
  const { result } = await measure('A family model on MobileNet', train);
  console.log(`  held-out accuracy ${formatPercent(result.scores[0].accuracy)}`);
  await measure('The same from cached embeddings', train);
  await measure('KNN, SVM and ELM, 70/30', () => fitTextureClassifiers(dataSet, context));
}
