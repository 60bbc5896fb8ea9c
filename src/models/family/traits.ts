// A program's build traits, as the set of numbers that a family model reads.
import { memorySource } from '../../bytes/byte-source.ts';
import { DamageError } from '../../bytes/damage.ts';
import { hashOf } from '../../bytes/hash.ts';
import { traitsOf } from '../../features/build-traits.ts';
import type { Picture } from '../../features/picture.ts';
import { parseLayout } from '../../formats/pe/parse.ts';

export const TRAITS_ID = 'build-traits@1';

/** Trait numbers are stored as 32-bit floats, which hold whole numbers up to this exactly. */
const TRAIT_NUMBERS = 2 ** 24;

async function numbersOf(traits: string[]): Promise<Float32Array> {
  const numbers = new Set<number>();
  for (const trait of traits)
    numbers.add(parseInt(await hashOf('CRC-32', trait), 16) % TRAIT_NUMBERS);
  return Float32Array.from(numbers).sort();
}

/**
 * What a builder or a packer leaves in the headers and the section table, as a sorted set.
 * The head image's pixels are the file's first bytes. Null unless they start a PE.
 */
export async function readTraits(headImage: Picture): Promise<Float32Array | null> {
  try {
    const layout = await parseLayout(memorySource(Uint8Array.from(headImage.pixels)));
    return layout && (await numbersOf(traitsOf(layout)));
  } catch (error) {
    if (error instanceof DamageError) return null;
    throw error;
  }
}
