// What is particular to a disc image: its several directories, and what it asks Windows to start.
import { rollup } from 'd3-array';
import { memorySource, sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { commandParts } from '../bundles/commands.ts';
import type { Context, Part } from '../format.ts';
import { onInstalling, weighCommands } from './carried/commands.ts';
import { joinedSource } from './joined-source.ts';
import { VOLUME_DESCRIPTORS } from './kinds.ts';
import { filesOf, listedMembers, nameOf, readSettings } from './listed.ts';
import { openArchive, type Archive } from './open.ts';
import type { Member } from './seven-zip/listing.ts';

const DESCRIPTOR_BYTES = 2048;
const MAX_DESCRIPTORS = 16;
const JOLIET = '\x02CD001';
const LAST_DESCRIPTOR = 0xff;
const AUTORUN = /^autorun\.inf$/i;
const AUTORUN_COMMAND = /^[ \t]*(?:open|shellexecute|shell\\[^\\\r\n]*\\command)[ \t]*=(.*)/gim;

export const isDisc = ({ properties }: Archive): boolean =>
  /^(Iso|Udf)$/.test(properties.Type ?? '');

/** The disc as a reader sees it that knows only plain ISO 9660. Null if that is all there is. */
async function withoutJoliet(source: ByteSource): Promise<ByteSource | null> {
  for (let i = 0; i < MAX_DESCRIPTORS; i++) {
    const at = VOLUME_DESCRIPTORS + i * DESCRIPTOR_BYTES;
    if (asText(await source.read(at, JOLIET.length)) !== JOLIET) continue;
    return joinedSource([
      sliceOf(source, { offset: 0, size: at }),
      memorySource(Uint8Array.of(LAST_DESCRIPTOR)),
      sliceOf(source, { offset: at + 1, size: source.size - at - 1 }),
    ]);
  }
  return null;
}

/** Each directory spells names in its own way, so files are matched by size. */
function filesBeyond(known: Member[], files: Member[]): Member[] {
  const counts = rollup(
    known,
    ({ length }) => length,
    ({ size }) => size,
  );
  return files.filter(({ size, path }) => {
    // 7-Zip lists a disc's boot code as files, which no system shows.
    if (size === 0 || path.startsWith('[BOOT]/')) return false;
    const count = counts.get(size) ?? 0;
    counts.set(size, count - 1);
    return count <= 0;
  });
}

/** A disc can have UDF, Joliet and plain directories, and each system shows just one of them. */
async function* otherDirectories(disc: Archive, context: Context): AsyncGenerator<Part> {
  const known = filesOf(disc);
  const views = [disc.properties.Type === 'Udf' && disc.source, await withoutJoliet(disc.source)];
  for (const view of views) {
    const other = view && (await openArchive(view, ['iso'], context));
    if (!other || typeof other === 'string') continue;
    const files = filesBeyond(known, filesOf(other));
    if (files.length === 0) continue;
    yield { code: 'unlisted-member', name: nameOf(files[0]) };
    yield* listedMembers(other, context, { files });
    for (const file of files) known.push(file);
  }
}

/** They follow the members of the directory that Windows shows. */
export async function* discParts(disc: Archive, context: Context): AsyncGenerator<Part> {
  const names = filesOf(disc).map(nameOf);
  const settings = await readSettings(disc, AUTORUN, context);
  if (settings === null && names.some((name) => AUTORUN.test(name))) {
    yield { code: 'damaged', fault: 'invalid', part: 'autorun' };
  }
  const lines = [...(settings ?? '').matchAll(AUTORUN_COMMAND)].map(([, line]) => line.trim());
  yield* commandParts(weighCommands(lines.filter(Boolean).map(onInstalling), names));
  yield* otherDirectories(disc, context);
}
