// Sums up a data set for the user to check before a run.
import { group, groups, rollups, sum } from 'd3-array';
import { extractFeatures } from '../../features/extract.ts';
import type { Picture } from '../../features/picture.ts';
import { resizePicture } from '../../features/resize.ts';
import { MAX_CLASSES } from '../../models/family/stored.ts';
import type { DataSet, Unreadable } from './data-set.ts';
import { LEAST_CLASS_SAMPLES } from './limits.ts';
import { asByteImage, withBytes, type Sample, type SampleKind } from './sample.ts';

const EXAMPLES_A_CLASS = 3;
const EXAMPLE_SIDE = 64;

export interface ClassSurvey {
  label: string;
  samples: number;
  /** How many are left if each set of near-duplicates counts once. */
  distinct: number;
  /** No run will use it. */
  tooSmall: boolean;
  /** Small byte images. Only the classes that a run could hold have them. */
  examples: Picture[];
}

/** What the user should know before training. Plain data, to be posted from a worker. */
export interface Survey {
  samples: number;
  /** Largest first. */
  classes: ClassSurvey[];
  kinds: { kind: SampleKind; samples: number }[];
  duplicates: {
    /** Samples that repeat an earlier one byte for byte. */
    exact: number;
    /** Further samples that share most of their first 64 KiB with an earlier one. */
    near: number;
    /** Sets of duplicates or near-duplicates that stand under more than one label. */
    acrossLabels: { labels: string[]; paths: string[] }[];
  };
  unreadable: Unreadable[];
  skipped: number;
}

async function exampleOf(sample: Sample): Promise<Picture> {
  const picture =
    sample.kind === 'resized picture'
      ? await asByteImage(sample)
      : (await withBytes(sample, extractFeatures)).pictures.byteImage;
  return resizePicture(picture, EXAMPLE_SIDE);
}

function duplicatesOf(samples: Sample[]): Survey['duplicates'] {
  const sets = [...group(samples, (sample) => sample.group).values()];
  const exact = samples.length - new Set(samples.map(({ hash }) => hash)).size;
  const acrossLabels = sets
    .map((members) => ({
      labels: [...new Set(members.map(({ label }) => label))],
      paths: members.map(({ entry }) => entry.path),
    }))
    .filter(({ labels }) => labels.length > 1);
  return { exact, near: sum(sets, ({ length }) => length - 1) - exact, acrossLabels };
}

export async function surveyOf({ samples, unreadable, skipped }: DataSet): Promise<Survey> {
  const byLabel = groups(samples, ({ label }) => label).sort((a, b) => b[1].length - a[1].length);
  const classes: ClassSurvey[] = [];
  for (const [label, members] of byLabel) {
    const distinct = groups(members, (sample) => sample.group).map(([, [first]]) => first);
    const examples: Picture[] = [];
    for (const sample of distinct.slice(0, classes.length < MAX_CLASSES ? EXAMPLES_A_CLASS : 0)) {
      examples.push(await exampleOf(sample));
    }
    const tooSmall = members.length < LEAST_CLASS_SAMPLES;
    classes.push({ label, samples: members.length, distinct: distinct.length, tooSmall, examples });
  }
  const kinds = rollups(
    samples,
    ({ length }) => length,
    ({ kind }) => kind,
  ).map(([kind, count]) => ({ kind, samples: count }));
  const duplicates = duplicatesOf(samples);
  return { samples: samples.length, classes, kinds, duplicates, unreadable, skipped };
}
