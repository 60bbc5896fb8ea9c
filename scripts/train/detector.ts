import { baselineScores } from '../../src/lab/detector/baseline.ts';
import { cardFiles } from '../../src/lab/detector/card.ts';
import { FOLDS } from '../../src/lab/detector/groups.ts';
import { RECIPE } from '../../src/lab/detector/recipe.ts';
import { prepareSamples, type Sample } from '../../src/lab/detector/samples.ts';
import { SOURCES } from '../../src/lab/detector/sources.ts';
import { isTest, scoreHeldOut, trainAndCalibrate } from '../../src/lab/detector/train.ts';
import { DETECTOR_ID, packDetector } from '../../src/models/detector/saved.ts';
import { seededRandom } from '../../src/models/random.ts';
import { startWasm } from '../../src/models/wasm.ts';
import { writeFiles } from '../write-files.ts';
import { readCorpus, readTables } from './detector-data.ts';
import type { TrainOptions } from './options.ts';

const say = (step: string): void => console.error(`detector: ${step}`);

export async function trainDetector({ data, seed, out }: TrainOptions): Promise<void> {
  const random = seededRandom(seed);
  const samples = prepareSamples([...readCorpus(), ...(await readTables(data))], random);
  await startWasm();
  const trained = await trainAndCalibrate(RECIPE, samples, random, (fold) =>
    say(`fold ${fold + 1} of ${FOLDS}`),
  );

  say('the models that the card compares it with');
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
  say(`written to ${out}`);
}
