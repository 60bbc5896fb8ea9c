// What a hashing run found, in one sentence and one chart beside the paper's figures.
import { mean } from 'd3-array';
import { PAPERS } from '../../common/papers.ts';
import { NETWORKS, type NetworkId } from '../../ml/networks/network.ts';
import { meanPoint, pairedTTest } from '../metrics/repeats.ts';
import { roundedP } from '../metrics/rounding.ts';
import { HASHING_PAPER, HASHING_PAPER_LEVELS } from '../published.ts';
import type { Finding } from '../result.ts';
import { percentText } from '../wording.ts';

const SIGNIFICANT = 0.05;
const PICTURES = { hash: 'hash', plain: 'plain picture' };
type PictureKind = keyof typeof PICTURES;

/** At one level of salt, each repeat's accuracy as a mean over the networks. */
export interface LevelScores extends Record<PictureKind, number[]> {
  level: number;
}

function describeDifference({ hash, plain }: LevelScores): string {
  const { mean: gain, p } = pairedTTest(hash, plain);
  if (Math.abs(gain) < Number.EPSILON) return 'Neither is better.';
  if (hash.length === 1) return 'With only one repeat, the difference may be due to chance.';
  if (p === null) return 'The difference is the same in every repeat.';
  return `The difference ${p < SIGNIFICANT ? 'is unlikely to be' : 'may be'} due to chance (p = ${roundedP(p)}).`;
}

/** `scores` ascend from no salt. The sentence is about the most salt that the paper tried too. */
export function hashingFinding(scores: LevelScores[], networks: NetworkId[]): Finding {
  const published = (picture: PictureKind, level: number): number =>
    mean(networks, (id) => HASHING_PAPER[id]![picture][HASHING_PAPER_LEVELS.indexOf(level)])!;
  const reported =
    scores.findLast(({ level }) => level > 0 && HASHING_PAPER_LEVELS.includes(level)) ??
    scores.at(-1)!;
  const paperLevel = HASHING_PAPER_LEVELS.findLast((level) => level <= reported.level)!;
  const pictures = Object.keys(PICTURES) as PictureKind[];
  const [hash, plain] = pictures.map((picture) => percentText(mean(reported[picture])!));
  const theirs = pictures.map((picture) => percentText(published(picture, paperLevel) / 100));
  const subject =
    networks.length > 1 ? `mean of ${networks.length} networks` : NETWORKS[networks[0]].title;
  return {
    sentence:
      `With ${reported.level}% salt, accuracy was ${hash} for the hash and ${plain} for the plain ` +
      `picture. ${describeDifference(reported)} The paper reports ${theirs.join(' and ')}` +
      `${paperLevel === reported.level ? '' : ` with ${paperLevel}% salt`}.`,
    chart: {
      type: 'lines',
      title: `Accuracy beside the paper, ${subject}`,
      xLabel: 'Salt in training and test (%)',
      yLabel: 'Accuracy (%)',
      series: [
        ...pictures.map((picture) => ({
          name: `This run: ${PICTURES[picture]}`,
          points: scores.map((one) => meanPoint(one.level, one[picture])),
        })),
        ...pictures.map((picture, publishedFor) => ({
          name: `The paper, on its data: ${PICTURES[picture]}`,
          points: HASHING_PAPER_LEVELS.map((x) => ({ x, y: published(picture, x) })),
          publishedFor,
        })),
      ],
    },
    paper: PAPERS.hashing,
  };
}
