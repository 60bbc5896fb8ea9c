// Chooses files with known relatives, and splits them into a half to tune on and a half to test on.
import { readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { group, groups, shuffler } from 'd3-array';
import { memorySource, type ByteSource } from '../../src/bytes/byte-source.ts';
import { walkFiles } from '../../src/cli/disk.ts';
import { MIB } from '../../src/common/sizes.ts';
import { labelOf } from '../../src/lab/datasets/layout.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { corpusFile, readCorpusRows } from '../corpus/rows.ts';

/** Scanners put under this name whatever they cannot place. */
const CATCH_ALL = 'Agent';
const ORDINARY = 'benign';
const MAX_BYTES = 2 * MIB;
const PER_PUBLISHER = { programs: 6, loners: 8 };
const PER_PROGRAM = 3;
/** Go and Rust programs are larger, and share much of their code with strangers. */
const LARGE = { maxBytes: 12 * MIB, perPublisher: 2 };
/** The networks are slow, and see only so many files. */
const FOR_NETWORKS = { perFamily: 12, programsPerPublisher: 2, perProgram: 2 };

export type Half = 'tuning' | 'test';

export interface Sample {
  id: string;
  /** The last have no known relatives, and only show what is matched by mistake. */
  set: 'families' | 'programs' | 'loners';
  /** Files of one kin are relatives: a backdoor family, or the builds of one program. */
  kin: string;
  /** Files of different makers are strangers. Two programs of one publisher count as neither. */
  maker: string;
  half: Half;
  forNetworks: boolean;
  open(): Promise<ByteSource>;
}

type Unsplit = Omit<Sample, 'half'>;
type Shuffle = <T>(items: T[]) => T[];

/** A picture's bytes are decoded in memory only. */
const image = (path: string) => async () => openSample(memorySource(await readFile(path)));
const program = (sha256: string) => async () => memorySource(await readFile(corpusFile(sha256)));

async function imagesByLabel(data: string): Promise<Map<string, string[]>> {
  const folder = join(data, 'images', 'backdoors');
  const paths = [];
  for await (const path of walkFiles([folder])) paths.push(path);
  return group(paths.sort(), (path) => labelOf(relative(folder, path)));
}

function backdoors(images: Map<string, string[]>, shuffle: Shuffle): Unsplit[] {
  return [...images]
    .filter(([family]) => family !== ORDINARY && family !== CATCH_ALL)
    .flatMap(([family, members]) =>
      shuffle(members).map((path, i) => ({
        id: `${family}-${basename(path)}`,
        set: 'families' as const,
        kin: family,
        maker: family,
        forNetworks: members.length > 1 && i < FOR_NETWORKS.perFamily,
        open: image(path),
      })),
    );
}

/** A program is a publisher's file name, for one processor. */
function programs(shuffle: Shuffle): Unsplit[] {
  const rows = readCorpusRows().filter(({ size, stub }) => size <= MAX_BYTES && !stub);
  return groups(rows, (row) => row.publisher).flatMap(([publisher, own]) => {
    const byName = shuffle(
      groups(own, ({ path, Machine }) => `${basename(path).toLowerCase()} ${Machine}`),
    );
    return [
      ...byName.filter(([, builds]) => builds.length > 1).slice(0, PER_PUBLISHER.programs),
      ...byName.filter(([, builds]) => builds.length === 1).slice(0, PER_PUBLISHER.loners),
    ].flatMap(([name, builds], place) =>
      shuffle(builds)
        .slice(0, PER_PROGRAM)
        .map(({ sha256 }, i) => ({
          id: sha256,
          set: 'programs' as const,
          kin: `${publisher} ${name}`,
          maker: publisher,
          forNetworks:
            builds.length > 1 &&
            place < FOR_NETWORKS.programsPerPublisher &&
            i < FOR_NETWORKS.perProgram,
          open: program(sha256),
        })),
    );
  });
}

const halfAt = (turn: number): Half => (turn % 2 ? 'test' : 'tuning');

/** Makers take turns, largest first, so that no family or publisher is on both sides. */
function split(samples: Unsplit[]): Sample[] {
  const weightOf = (own: Unsplit[]): number => own.filter((one) => one.forNetworks).length;
  return [...group(samples, ({ maker }) => maker).values()]
    .sort((a, b) => weightOf(b) - weightOf(a) || b.length - a.length)
    .flatMap((own, i) => own.map((sample) => ({ ...sample, half: halfAt(i) })));
}

/** The backdoors' ordinary contemporaries, and large programs, each in its publisher's half. */
function loners(images: string[], others: Sample[], shuffle: Shuffle): Sample[] {
  const halves = new Map(others.map(({ maker, half }) => [maker, half]));
  const loner = (id: string, maker: string, turn: number, open: Sample['open']): Sample => {
    const half = halves.get(maker) ?? halfAt(turn);
    return { id, set: 'loners', kin: id, maker, half, forNetworks: false, open };
  };
  const large = readCorpusRows().filter(
    ({ size, stub }) => size > MAX_BYTES && size <= LARGE.maxBytes && !stub,
  );
  return [
    ...images.map((path, i) => loner(basename(path), ORDINARY, i, image(path))),
    ...groups(large, (row) => row.publisher).flatMap(([publisher, own], i) =>
      shuffle(own)
        .slice(0, LARGE.perPublisher)
        .map(({ sha256 }) => loner(sha256, publisher, i, program(sha256))),
    ),
  ];
}

export async function chooseSamples(data: string, seed: number): Promise<Sample[]> {
  const shuffle = shuffler(seededRandom(seed));
  const images = await imagesByLabel(data);
  const related = [...split(backdoors(images, shuffle)), ...split(programs(shuffle))];
  return [...related, ...loners(images.get(ORDINARY) ?? [], related, shuffle)];
}
