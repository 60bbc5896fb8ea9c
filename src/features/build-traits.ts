// Build traits: the exact header values that a family's builder or packer leaves.
import type { PeLayout } from '../formats/pe/parse.ts';

/** The training files' entry points were overwritten, so theirs tell nothing. */
const IGNORED_FIELDS = new Set(['AddressOfEntryPoint']);
const IS_EXTENT = /^(SizeOf|BaseOf)/;

function magnitude(value: number): number {
  return Math.ceil(Math.log2(value + 1));
}

/** Family models and libraries store what is made of these, so the texts must not change. */
export function traitsOf({ dos, coff, optional, directories, sections }: PeLayout): string[] {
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
