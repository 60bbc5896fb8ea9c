// The tour's salting slider: two small classifiers, and a file to mix with another.
import { range } from 'd3-array';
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

export interface SaltingDemo {
  labels: string[];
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
  for (const [i, label] of labels.entries()) {
    context.onProgress?.({ stage: 'Learning the synthetic families', done: i / labels.length });
    (await observe(fileOf(SYNTHETIC_LABELS[label]))).forEach(({ row }, at) => rows[at].push(row));
  }
  const heads = rows.map((rows) => HEAD.fit({ rows, labels, classCount }, random));

  const [own, donor] = [OWN, DONOR].map(fileOf);
  return {
    labels: SYNTHETIC_LABELS,
    own: OWN,
    donor: DONOR,
    async mix(share) {
      const salting = { share: Math.min(1, Math.max(0, share)), from: MIDDLE, to: MIDDLE };
      const seen = await observe(saltedSource(own, await drawSalt(own.size, donor, salting)));
      const [headImage, histogramHash] = seen.map(({ picture, row }, at) => ({
        picture,
        scores: softmax(HEAD.score(heads[at], [row])[0]),
      }));
      return { headImage, histogramHash };
    },
  };
}
