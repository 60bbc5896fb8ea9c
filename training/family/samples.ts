// Reads the backdoors set and the corpus into the family model's training samples.
import { join, relative } from 'node:path';
import { walkFiles, withFileSource } from '../../src/cli/disk.ts';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { InputError } from '../../src/common/errors.ts';
import { extractFeatures } from '../../src/features/extract.ts';
import { parseLayout } from '../../src/formats/pe/parse.ts';
import { printable } from '../../src/common/printable.ts';
import { labelOf } from '../../src/lab/datasets/layout.ts';
import { openSample } from '../../src/lab/datasets/sample-file.ts';
import type { FamilySample } from '../../src/lab/family/sample.ts';
import { disarm } from '../../src/lab/images/disarm.ts';
import {
  blockHashesOf,
  groupNearDuplicates,
  type BlockHashes,
} from '../../src/lab/images/near-duplicates.ts';
import { ORDINARY } from '../../src/models/family/classes.ts';
import type { Observation } from '../../src/models/family/observation.ts';
import { readTraits } from '../../src/models/family/traits.ts';
import { VIEWS } from '../../src/models/family/views.ts';
import type { NetworkId } from '../../src/ml/networks/network.ts';
import { corpusFile, readCorpusRows } from '../corpus/rows.ts';
import { lookalikesOf, sampleCorpus } from './corpus-sample.ts';
import type { Embedder } from './embeddings.ts';

export type Embedders = Record<NetworkId, Embedder>;

async function observe(
  source: ByteSource,
  embedders: Embedders,
): Promise<{ observation: Observation; year: number; fingerprint: BlockHashes }> {
  const { pictures, texture } = await extractFeatures(source);
  const traits = await readTraits(pictures.headImage);
  if (!traits) throw new InputError('It has no readable PE header.');
  const { coff } = (await parseLayout(source))!;
  const pooled: Observation['pooled'] = [];
  for (const { network, picture } of VIEWS) {
    pooled.push(await embedders[network].embed(pictures[picture]));
  }
  return {
    observation: { texture, pooled, traits },
    year: new Date(coff.TimeDateStamp * 1000).getUTCFullYear(),
    fingerprint: blockHashesOf(new Uint8Array(pictures.headImage.pixels)),
  };
}

/** Every image of the backdoors set, grouped with its near-duplicates. */
export async function backdoorSamples(data: string, embedders: Embedders): Promise<FamilySample[]> {
  const folder = join(data, 'images', 'backdoors');
  const found = [];
  for await (const path of walkFiles([folder])) {
    try {
      const seen = await withFileSource(path, async (file) =>
        observe(await openSample(file), embedders),
      );
      found.push({ ...seen, label: labelOf(relative(folder, path)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.warn(printable(`Skipped ${path}: ${error.message}`));
    }
  }
  if (found.length === 0) throw new InputError(`${folder} holds no byte images of programs.`);
  const groups = groupNearDuplicates(found.map(({ fingerprint }) => fingerprint));
  return found.map(({ label, observation, year }, i) => ({
    label: label === 'benign' ? ORDINARY.old : label,
    group: `image:${groups[i]}`,
    observation,
    year,
    lookalikes: [],
  }));
}

/** A sample of the corpus, grouped by publisher. */
export async function corpusSamples(embedders: Embedders): Promise<FamilySample[]> {
  const samples: FamilySample[] = [];
  for (const row of sampleCorpus(readCorpusRows())) {
    const { observation, year } = await withFileSource(corpusFile(row.sha256), async (file) =>
      observe(await disarm(file), embedders),
    ).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${row.path}: ${error.message} \`npm run corpus\` fetches the corpus.`);
    });
    samples.push({
      label: ORDINARY.modern,
      group: `publisher:${row.publisher}`,
      observation,
      year,
      lookalikes: lookalikesOf(row),
    });
  }
  return samples;
}
