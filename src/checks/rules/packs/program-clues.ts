// The facts of a program that many rules compare with values of their own, from our own parser.
import { memorySource, type ByteRange } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { damageOnly, DamageError } from '../../../bytes/damage.ts';
import { hashOf, type HashName } from '../../../bytes/hash.ts';
import { readResources } from '../../../formats/pe/evidence/resources.ts';
import { readRich } from '../../../formats/pe/evidence/rich.ts';
import { sectionTableOffset } from '../../../formats/pe/headers.ts';
import { parseLayout, parsePe, type PeLayout } from '../../../formats/pe/parse.ts';
import { SECTION_HEADER_BYTES } from '../../../formats/pe/sections.ts';

const FACTS = [
  'timestamp',
  'imphash',
  'export',
  'rich-md5',
  'tool',
  'section-md5',
  'resource-sha256',
] as const;
export type ProgramFact = (typeof FACTS)[number];

export const factClue = (fact: ProgramFact, value: string | number): string =>
  `${fact}:${value}`.toLowerCase();

/** A fact by itself says that its values are not known, so any may be there. */
export const hasFactClue = (clues: Set<unknown>, clue: string): boolean =>
  clues.has(clue) || clues.has(clue.slice(0, clue.indexOf(':')));

const RAW_DATA_POINTER = 20;

/** As the header states them. `Section.offset` is rounded as Windows does it, and YARA's is not. */
function storedSections(bytes: Uint8Array, layout: PeLayout): ByteRange[] {
  const pointers = sectionTableOffset(layout) + RAW_DATA_POINTER;
  return layout.sections.map(({ rawSize: size }, i) => ({
    offset: viewOf(bytes).getUint32(pointers + i * SECTION_HEADER_BYTES, true),
    size,
  }));
}

async function hashClues(
  fact: ProgramFact,
  hash: HashName,
  bytes: Uint8Array,
  ranges: ByteRange[],
): Promise<string[]> {
  const clues: string[] = [];
  // Overlapping ranges could make the work many times the file's size.
  let room = 2 * bytes.length;
  for (const { offset, size } of ranges) {
    const part = bytes.subarray(offset, offset + size);
    if (part.length > room) continue;
    room -= part.length;
    clues.push(factClue(fact, await hashOf(hash, part)));
  }
  return clues;
}

async function richClues(bytes: Uint8Array, layout: PeLayout): Promise<string[]> {
  const rich = await readRich(memorySource(bytes), layout).catch(damageOnly);
  if (rich instanceof DamageError) return ['rich-md5', 'tool'];
  if (!rich) return [];
  const tools = rich.entries.map(({ product, build }) => factClue('tool', `${product},${build}`));
  return [factClue('rich-md5', rich.hash), ...tools];
}

/**
 * Damaged tables count as far as they can be read, since YARA-X can take minutes over them. That
 * gives nothing away: whoever can damage a table can also change the hash that a rule compares.
 */
export async function programClues(bytes: Uint8Array): Promise<string[]> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source).catch(damageOnly);
  if (!layout || layout instanceof DamageError) return [...FACTS];
  const { imphash, exports } = await parsePe(source, layout);
  const { leaves } = await readResources(source, layout, []);
  return [
    factClue('timestamp', layout.coff.TimeDateStamp),
    factClue('imphash', imphash ?? ''),
    ...exports.map((name) => factClue('export', name)),
    ...(await richClues(bytes, layout)),
    ...(await hashClues('section-md5', 'MD5', bytes, storedSections(bytes, layout))),
    ...(await hashClues('resource-sha256', 'SHA-256', bytes, leaves)),
  ];
}
