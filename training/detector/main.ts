// Trains the header detector, and writes its weights and card.
import { baselineScores } from './baseline.ts';
import { cardFiles } from './card.ts';
import { FOLDS } from './groups.ts';
import { RECIPE } from './recipe.ts';
import { prepareSamples, type Sample } from './samples.ts';
import { SOURCES } from './sources.ts';
import { isTest, scoreHeldOut, trainAndCalibrate } from './train.ts';
import { DETECTOR_ID, packDetector } from '../../src/models/detector/saved.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { writeFiles } from '../write-files.ts';
import { readCorpus, readTables } from './data.ts';
import type { TrainOptions } from '../options.ts';

const logStep = (step: string): void => console.error(`detector: ${step}`);

export async function trainDetector({ data, seed, out }: TrainOptions): Promise<void> {
  const random = seededRandom(seed);
  const samples = prepareSamples([...readCorpus(), ...(await readTables(data))], random);
  await startWasm();
  const trained = await trainAndCalibrate(RECIPE, samples, random, (fold) =>
    logStep(`fold ${fold + 1} of ${FOLDS}`),
  );

  logStep('training the models that the card compares it with');
  const unseen = (sample: Sample): boolean => isTest(sample) || sample.pool === 'corpus';
  const training = samples.filter((sample) => !unseen(sample));
  const baseline = await baselineScores(training, trained.test, random);
  const { scores: withoutCorpus } = await scoreHeldOut(
    RECIPE,
    { training, heldOut: samples.filter(unseen) },
    random,
  );

  const card = cardFiles({ ...trained, seed, baseline, withoutCorpus });
  const credit = SOURCES.map(({ file, credit, licence }) => ({ file, credit, licence }));
  await writeFiles(out, {
    ...(await packDetector(trained.detector, { seed, credit })),
    ...Object.fromEntries(
      Object.entries(card).map(([name, text]) => [`${DETECTOR_ID}/${name}`, text]),
    ),
  });
  logStep(`written to ${out}`);
}
