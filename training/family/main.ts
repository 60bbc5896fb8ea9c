// Trains the shipped family model, and writes it with its card.
import { quantile } from 'simple-statistics';
import type { FamilySample } from '../../src/lab/family/sample.ts';
import { trainFamilies } from '../../src/lab/family/train.ts';
import { isNameable } from '../../src/models/family/classes.ts';
import {
  FAMILY_MODEL_ID,
  packFamilyModel,
  type FamilyFields,
} from '../../src/models/family/stored.ts';
import { NETWORK_IDS } from '../../src/ml/networks/network.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { prepareNetworks } from '../networks/prepare.ts';
import { writeFiles } from '../write-files.ts';
import { familyCard } from './card.ts';
import { cachedEmbedder } from './embeddings.ts';
import { backdoorSamples, corpusSamples, type Embedders } from './samples.ts';
import type { TrainOptions } from '../options.ts';

/** Delphi stamps every program 1992, and packers write anything, so the ends are left out. */
const BELIEVABLE_STAMPS = { firstYear: 2000, quantiles: [0.1, 0.9] };

function periodOf(samples: FamilySample[]): string {
  const years = samples.map(({ year = 0 }) => year).filter((y) => y >= BELIEVABLE_STAMPS.firstYear);
  return `about ${quantile(years, BELIEVABLE_STAMPS.quantiles).map(Math.round).join(' to ')}`;
}

export async function trainFamily({ data, seed, out }: TrainOptions): Promise<void> {
  await prepareNetworks();
  await startWasm();
  const embedders = {} as Embedders;
  const networks = {} as FamilyFields['networks'];
  for (const id of NETWORK_IDS) {
    embedders[id] = await cachedEmbedder(id);
    networks[id] = embedders[id].weightsHash;
  }

  console.log('Embedding the samples. Each takes about a second, the first time only.');
  const samples = [
    ...(await backdoorSamples(data, embedders)),
    ...(await corpusSamples(embedders)),
  ];
  console.log(`Cross-validating the family model on ${samples.length} samples.`);
  const trained = trainFamilies(samples, seededRandom(seed));

  const { recipe, learned } = trained;
  const period = periodOf(
    samples.filter(({ label }) => isNameable(label) && recipe.classes.includes(label)),
  );
  await writeFiles(out, {
    ...(await packFamilyModel({ recipe, learned, noun: 'backdoor', period, networks })),
    [`${FAMILY_MODEL_ID}/card.md`]: familyCard(trained, { period, seed }),
  });
  console.log(`Wrote the family model and its card to ${out}.`);
}
