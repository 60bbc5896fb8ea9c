// The tour's small model: it learns the synthetic families, names new files, and is shown mixtures.
import { mean, range, shuffler } from 'd3-array';
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { extractFeatures } from '../../features/extract.ts';
import type { Picture } from '../../features/picture.ts';
import { standardized } from '../../ml/classifiers/classifier.ts';
import { softmaxHead } from '../../ml/classifiers/softmax-head.ts';
import { softmax } from '../../ml/classifiers/vectors.ts';
import { loadNetwork } from '../../ml/networks/network.ts';
import { seededRandom } from '../../ml/random.ts';
import { Runtime, type RuntimeOptions } from '../../ml/runtime.ts';
import { drawSalt, saltedSource } from '../experiments/salting.ts';
import type { OnProgress } from '../result.ts';
import { SYNTHETIC_LABELS, syntheticFile } from './families.ts';

const SEED = 1;
const FILES_A_FAMILY = 8;
/** Strong enough that the scores move gradually with the slider. */
const HEAD = standardized(softmaxHead(0.01));
const PICTURES = ['headImage', 'histogramHash'] as const;
const [OWN, DONOR] = ['Synthetic-Ledger', 'Synthetic-Static'];
const MIDDLE = 0.5;

/** A picture of the salted file, and its head's score for each of `labels`, from 0 to 1. */
export interface SaltedView {
  picture: Picture;
  scores: number[];
}

export type SaltedAnswer = Record<(typeof PICTURES)[number], SaltedView>;

/** A file that was not trained on. Its scores are the means of the two heads'. */
export interface UnseenFile extends SaltedView {
  /** The family that it was made as. */
  label: string;
}

export interface SaltingDemo {
  labels: string[];
  /** For each of `labels`, the plain pictures of the files that were trained on. */
  examples: Picture[][];
  /** One of each family, shuffled. */
  unseen: UnseenFile[];
  /** The families of the two files that are mixed. Neither file was trained on. */
  own: string;
  donor: string;
  /** `share` is the donor's, from 0 to 1. */
  mix(share: number): Promise<SaltedAnswer>;
}

/** Trains MobileNet heads on the plain pictures and on the hashes of clean synthetic files. */
export async function trainSaltingDemo(
  context: RuntimeOptions & { onProgress?: OnProgress },
): Promise<SaltingDemo> {
  const network = new Runtime((files) => loadNetwork(files, 'mobilenet'), context);
  const random = seededRandom(SEED);
  const fileOf = (label: string): ByteSource => memorySource(syntheticFile(label, random));
  const observe = async (file: ByteSource): Promise<{ picture: Picture; row: Float32Array }[]> => {
    const { pictures } = await extractFeatures(file);
    const seen = PICTURES.map((name) => pictures[name]);
    const embeddings = await network.predict(seen);
    return seen.map((picture, at) => ({ picture, row: embeddings[at].at(-1)! }));
  };

  const classCount = SYNTHETIC_LABELS.length;
  const labels = range(classCount * FILES_A_FAMILY).map((i) => i % classCount);
  const rows = PICTURES.map((): Float32Array[] => []);
  const examples = SYNTHETIC_LABELS.map((): Picture[] => []);
  for (const [i, label] of labels.entries()) {
    context.onProgress?.({ stage: 'Learning the synthetic families', done: i / labels.length });
    const seen = await observe(fileOf(SYNTHETIC_LABELS[label]));
    seen.forEach(({ row }, at) => rows[at].push(row));
    examples[label].push(seen[0].picture);
  }
  const heads = rows.map((rows) => HEAD.fit({ rows, labels, classCount }, random));

  const classify = async (file: ByteSource): Promise<SaltedView[]> =>
    (await observe(file)).map(({ picture, row }, at) => ({
      picture,
      scores: softmax(HEAD.score(heads[at], [row])[0]),
    }));

  const [own, donor] = [OWN, DONOR].map(fileOf);
  const unseen: UnseenFile[] = [];
  for (const label of shuffler(random)([...SYNTHETIC_LABELS])) {
    const views = await classify(fileOf(label));
    const scores = range(classCount).map((i) => mean(views, (view) => view.scores[i])!);
    unseen.push({ label, picture: views[0].picture, scores });
  }
  return {
    labels: SYNTHETIC_LABELS,
    examples,
    unseen,
    own: OWN,
    donor: DONOR,
    async mix(share) {
      const salting = { share: Math.min(1, Math.max(0, share)), from: MIDDLE, to: MIDDLE };
      const salted = saltedSource(own, await drawSalt(own.size, donor, salting));
      const [headImage, histogramHash] = await classify(salted);
      return { headImage, histogramHash };
    },
  };
}
