// The facts of a program that many rules compare with values of their own, from our own parser.
import { sum } from 'd3-array';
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
  const parts = ranges.map(({ offset, size }) => bytes.subarray(offset, offset + size));
  // Overlapping ranges could make the work many times the file's size.
  if (sum(parts, ({ length }) => length) > 2 * bytes.length) return [fact];
  const clues: string[] = [];
  for (const part of parts) clues.push(factClue(fact, await hashOf(hash, part)));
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
 * YARA-X may read a damaged header or table differently, so its facts count as unknown. Resources are
 * an exception, since YARA-X can take minutes over a damaged tree. Those that Windows would find count.
 */
export async function programClues(bytes: Uint8Array): Promise<string[]> {
  const source = memorySource(bytes);
  const layout = await parseLayout(source).catch(damageOnly);
  if (!layout || layout instanceof DamageError) return [...FACTS];
  const { imphash, exports, damage } = await parsePe(source, layout);
  const { leaves } = await readResources(source, layout, []);
  return [
    factClue('timestamp', layout.coff.TimeDateStamp),
    ...(damage.length > 0
      ? ['imphash', 'export']
      : [factClue('imphash', imphash ?? ''), ...exports.map((name) => factClue('export', name))]),
    ...(await richClues(bytes, layout)),
    ...(await hashClues('section-md5', 'MD5', bytes, storedSections(bytes, layout))),
    ...(await hashClues('resource-sha256', 'SHA-256', bytes, leaves)),
  ];
}
