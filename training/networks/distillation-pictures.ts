// Writes the byte images that distill_googlenet.py learns from, one after another, a byte a pixel.
import { mkdir, open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { withFileSource } from '../../src/cli/disk.ts';
import { ByteImage } from '../../src/features/byte-image.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { FILES } from '../corpus/paths.ts';
import { WEIGHTS_CACHE } from './published.ts';

const PICTURES = 8000;
const SEED = 1;
const SLICE_BYTES = { least: 16 * 1024, most: 2 * 1024 * 1024 };

const random = seededRandom(SEED);
const names = (await readdir(FILES)).sort();

/** A slice whose length is even on a log scale. A file shorter than that is taken whole. */
function randomSlice(name: string): Promise<Uint8Array> {
  const { least, most } = SLICE_BYTES;
  const length = Math.floor(least * (most / least) ** random());
  return withFileSource(join(FILES, name), (source) =>
    source.read(Math.floor(random() * Math.max(0, source.size - length)), length),
  );
}

await mkdir(WEIGHTS_CACHE, { recursive: true });
const output = await open(join(WEIGHTS_CACHE, 'pictures.bin'), 'w');
for (let count = 0; count < PICTURES; count++) {
  const bytes = await randomSlice(names[count % names.length]);
  const image = new ByteImage(bytes.length);
  image.update(bytes);
  await output.write(Uint8Array.from(image.finish().pixels, Math.round));
}
await output.close();
console.log(`Wrote ${PICTURES} pictures of ${Math.min(PICTURES, names.length)} programs.`);
