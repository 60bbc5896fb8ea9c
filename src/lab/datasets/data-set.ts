// Reads a labelled folder into samples, and groups their duplicates.
import { group, greatest } from 'd3-array';
import { beginHash } from '../../bytes/hash.ts';
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import type { Entry } from '../../bytes/entry.ts';
import { InputError } from '../../common/errors.ts';
import { HEAD_IMAGE_SIDE } from '../../features/geometry.ts';
import { countOf } from '../../common/format.ts';
import { blockHashesOf, groupNearDuplicates, type BlockHashes } from '../images/near-duplicates.ts';
import type { OnProgress } from '../result.ts';
import { findLabels, LAYOUT_HINT, UNLABELLED } from './layout.ts';
import { checkDataSize, SAMPLE_NAME, visibleEntries } from './listing.ts';
import { openSampleFile, StrayFileError } from './sample-file.ts';
import type { Sample } from './sample.ts';

export interface Unreadable {
  path: string;
  cause: string;
}

export interface DataSet {
  samples: Sample[];
  unreadable: Unreadable[];
  /** Stray files, and samples outside any label's folder. */
  skipped: number;
  /** train/, val/ and test/ were found, and pooled. */
  hasParts: boolean;
}

interface UnlabelledSample extends Omit<Sample, 'label' | 'group'> {
  blocks: BlockHashes;
  /** The width and height of a PNG that does not begin as a program does. */
  shape: string | null;
}

const startsAsProgram = (head: Uint8Array): boolean => /^MZ[^]*PE\0\0/.test(asText(head));

async function readSample(entry: Entry, source: ByteSource): Promise<UnlabelledSample> {
  const { kind, bytes, grid } = await openSampleFile(source);
  const hasher = await beginHash('SHA-256');
  for await (const chunk of chunksOf(bytes)) hasher.update(chunk);
  const head = await bytes.read(0, HEAD_IMAGE_SIDE ** 2);
  return {
    entry,
    kind,
    hash: hasher.finish(),
    size: bytes.size,
    blocks: blockHashesOf(head),
    shape:
      kind === 'byte image' && grid && !startsAsProgram(head)
        ? `${grid.width}x${grid.height}`
        : null,
  };
}

/** Byte images are as long as their files. Pictures that nearly all have one size were resized. */
function resizedShape(seen: UnlabelledSample[]): string | undefined {
  const pictures = seen.filter(({ shape }) => shape !== null);
  const shapes = [...group(pictures, ({ shape }) => shape!)];
  const [shape, members] = greatest(shapes, ([, members]) => members.length) ?? [];
  return members && members.length > Math.max(1, pictures.length / 2) ? shape : undefined;
}

/** Exact copies form one group, even if they have no distinctive blocks. */
function groupsOf(seen: UnlabelledSample[]): Map<string, string> {
  const distinct = [...new Map(seen.map((file) => [file.hash, file])).values()];
  const groups = groupNearDuplicates(distinct.map(({ blocks }) => blocks));
  return new Map(distinct.map(({ hash }, i) => [hash, String(groups[i])]));
}

function nothingToUse(unreadable: Unreadable[]): InputError {
  if (unreadable.length === 0) return new InputError(`No samples were found. ${LAYOUT_HINT}`);
  const [{ path, cause }] = unreadable;
  const count = countOf(unreadable.length, 'file');
  return new InputError(`No samples were found: ${count} could not be read. ${path}: ${cause}`);
}

/** Reads every file once, and keeps no bytes. The order of `entries` does not matter. */
export async function readDataSet(entries: Entry[], onProgress?: OnProgress): Promise<DataSet> {
  await checkDataSize(entries);
  const visible = visibleEntries(entries);
  const seen: UnlabelledSample[] = [];
  const unreadable: Unreadable[] = [];
  for (const [i, entry] of visible.entries()) {
    onProgress?.({ stage: 'Reading the files', done: i / visible.length });
    try {
      seen.push(await entry.open((source) => readSample(entry, source)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error instanceof StrayFileError && !SAMPLE_NAME.test(entry.path)) continue;
      unreadable.push({ path: entry.path, cause: error.message });
    }
  }
  const { labels, hasParts } = findLabels(seen.map(({ entry }) => entry.path));
  const labelled = seen.flatMap((file, i) => (labels[i] ? [{ ...file, label: labels[i] }] : []));
  if (labelled.length === 0) throw nothingToUse(unreadable);
  const [{ label: first }] = labelled;
  if (labelled.every(({ label }) => label === first)) {
    throw new InputError(`All the samples are in one folder, ${first}. ${LAYOUT_HINT}`);
  }
  const [resized, groups] = [resizedShape(labelled), groupsOf(labelled)];
  const samples = labelled.map(({ entry, label, kind, hash, size, shape }): Sample => ({
    entry,
    label,
    kind: shape === resized ? 'resized picture' : kind,
    hash,
    size,
    group: groups.get(hash)!,
  }));
  const unlabelled = seen.filter((_, i) => !labels[i]);
  for (const { entry } of unlabelled) unreadable.push({ path: entry.path, cause: UNLABELLED });
  const skipped = entries.length - samples.length - unreadable.length;
  return { samples, unreadable, skipped, hasParts };
}
