// The header fields that a second opinion may use, and how tables name them.
import { HEADER_FIELDS } from '../../formats/pe/header-vector.ts';
import type { Headers } from '../../formats/pe/headers.ts';

export type Field = keyof (Headers['dos'] & Headers['coff'] & Headers['optional']);

/** Every number that the parser reads from the DOS, COFF and optional headers. */
// prettier-ignore
export const FIELDS: Field[] = [
  'e_magic', 'e_cblp', 'e_cp', 'e_crlc', 'e_cparhdr', 'e_minalloc', 'e_maxalloc', 'e_ss', 'e_sp',
  'e_csum', 'e_ip', 'e_cs', 'e_lfarlc', 'e_ovno', 'e_oemid', 'e_oeminfo', 'e_lfanew',
  ...HEADER_FIELDS, 'TimeDateStamp', 'Magic', 'BaseOfData', 'Reserved1', 'SizeOfStackCommit',
];

/** Names match whatever their letter case, spaces, hyphens and underscores. */
export const canonical = (name: string): string => name.toLowerCase().replace(/[\s_"'-]/g, '');

export function fieldNamed(name: string): Field | undefined {
  return FIELDS.find((field) => canonical(field) === canonical(name));
}

/** PE32+ has no BaseOfData; tables write 0 or nothing for it. */
export function readFields({ dos, coff, optional }: Headers, fields: Field[]): Float64Array {
  const all = { ...dos, ...coff, ...optional };
  return Float64Array.from(fields, (field) => all[field] ?? 0);
}
