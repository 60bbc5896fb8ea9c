// Build traits: the exact header values that a family's builder or packer leaves.
import { createCRC32 } from 'hash-wasm';
import { memorySource } from '../../bytes/byte-source.ts';
import type { Picture } from '../../features/picture.ts';
import { parseLayout, type PeLayout } from '../../formats/pe/parse.ts';
import { DamageError } from '../../bytes/reader.ts';

export const TRAITS_ID = 'build-traits@1';

/** The training files' entry points were overwritten, so theirs tell nothing. */
const IGNORED_FIELDS = new Set(['AddressOfEntryPoint']);
/** Trait numbers are stored as 32-bit floats, which hold whole numbers up to this exactly. */
const TRAIT_NUMBERS = 2 ** 24;
const IS_EXTENT = /^(SizeOf|BaseOf)/;

function magnitude(value: number): number {
  return Math.ceil(Math.log2(value + 1));
}

function traitsOf({ dos, coff, optional, directories, sections }: PeLayout): string[] {
  const fields = Object.entries({ ...dos, ...coff, ...optional })
    .filter(([field]) => !IGNORED_FIELDS.has(field))
    .flatMap(([field, value]) => [
      `${field}=${value}`,
      ...(IS_EXTENT.test(field) ? [`${field}~${magnitude(value)}`] : []),
    ]);
  const tables = Object.entries(directories).flatMap(([name, { size }]) => [
    `directory ${name}`,
    `directory ${name}=${size}`,
  ]);
  const parts = sections.flatMap(({ name, characteristics, rawSize, virtualSize }, i) => [
    `section "${name}"`,
    `section "${name}" flags=${characteristics}`,
    `section "${name}" size~${magnitude(rawSize)}`,
    `section ${i} flags=${characteristics}`,
    `section ${i} size=${rawSize}`,
    `section memory=${virtualSize}`,
  ]);
  return [...fields, ...tables, ...parts];
}

async function numbersOf(traits: string[]): Promise<Float32Array> {
  const hasher = await createCRC32();
  const numberOf = (trait: string): number =>
    parseInt(hasher.init().update(trait).digest(), 16) % TRAIT_NUMBERS;
  return Float32Array.from(new Set(traits.map(numberOf))).sort();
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
