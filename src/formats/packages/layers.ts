// Lists the files of a system package, whose own layers of archives mean nothing to its user.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { KIB } from '../../common/sizes.ts';
import { isCompressedStream, kindOfContent, type ArchiveKind } from '../archive/kinds.ts';
import { partsOf } from '../archive/members.ts';
import { openArchive } from '../archive/open.ts';
import { isChild } from '../child.ts';
import type { Context, Part } from '../format.ts';
import { MAX_PACKAGE_LAYERS } from './limits.ts';

/** Archivers pad their output to a block of at most this size. */
const MAX_EMPTY_BYTES = 16 * KIB;

export async function* membersAs(
  source: ByteSource,
  readAs: ArchiveKind['readAs'],
  context: Context,
): AsyncGenerator<Part> {
  const archive = await openArchive(source, readAs, context);
  yield* partsOf(source, readAs, archive, context, { hasLinks: true });
}

/** The files in a tar or cpio archive that may be compressed, with `folder` before their names. */
export async function* filesIn(
  source: ByteSource,
  folder: string,
  context: Context,
  depth = 0,
): AsyncGenerator<Part> {
  const kind = depth < MAX_PACKAGE_LAYERS && (await kindOfContent(source));
  // A package that installs nothing has an archive of zeros.
  if (!kind && source.size <= MAX_EMPTY_BYTES && !(await source.read(0, source.size)).some(Boolean))
    return;
  if (!kind) return yield { code: 'unknown-compression' };
  let isFirst = true;
  for await (const part of membersAs(source, kind.readAs, context)) {
    if (!isChild(part)) yield part;
    else if (isFirst && isCompressedStream(kind.format)) {
      isFirst = false;
      const inner = await part.open();
      if ('code' in inner) yield inner;
      else yield* filesIn(inner, folder, context, depth + 1);
    } else yield { ...part, name: folder + part.name };
  }
}

/** Opens each member for which `folderFor` gives a folder, and passes the others on. */
export async function* withLayersOpened(
  parts: AsyncIterable<Part>,
  folderFor: (name: string) => string | undefined,
  context: Context,
): AsyncGenerator<Part> {
  for await (const part of parts) {
    const folder = isChild(part) ? folderFor(part.name) : undefined;
    if (!isChild(part) || folder === undefined) {
      yield part;
      continue;
    }
    const layer = await part.open();
    if ('code' in layer) yield layer;
    else yield* filesIn(layer, folder, context);
  }
}
