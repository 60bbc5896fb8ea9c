// Everything in an archive: its members, those that it hides, and the bytes before and after it.
import {
  chunksOf,
  endOf,
  sliceOf,
  type ByteRange,
  type ByteSource,
} from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { localExtraAt } from '../../bytes/zip-directory.ts';
import { formatHex } from '../../common/format.ts';
import { carve } from '../carve.ts';
import { childAt, isChild } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Context, Part } from '../format.ts';
import { extensionOf } from '../names.ts';
import { discParts, isDisc } from './disc.ts';
import { endsWithVhdFooter, kindOfContent, VHD_FOOTER_BYTES } from './kinds.ts';
import { MAX_LISTING_BYTES, MAX_SETTINGS_BYTES, MAX_UNLISTED_RUNS } from './limits.ts';
import { filesOf, listedMembers, nameOf, type MemberOptions } from './listed.ts';
import { ANY_TYPE, openArchive, type Archive } from './open.ts';
import { gapForUnpackError, STALLED } from './receive.ts';
import type { ListingFailure } from './seven-zip/listing.ts';
import { lastVolumeOfZip, localNameAt, salvage, unlistedRanges } from './zip-salvage.ts';

const SEVEN_ZIP_HEADER_BYTES = 32;
/** A zip that was meant to be split may start with one, and so few bytes hide nothing. */
const SPLIT_MARK_BYTES = 4;

/** Where the archive lies in its source, by its own account. It may run past the end. */
function extentOf({ properties, source }: Archive): ByteRange {
  // A zip's offsets may count from a place before it, and even from before its source.
  const base = Number(properties.Offset ?? 0);
  const offset = Math.max(0, base + Number(properties['Embedded Stub Size'] ?? 0));
  const end = base + Number(properties['Physical Size'] ?? source.size - base);
  return { offset, size: end - offset };
}

function faultsOf(archive: Archive): Gap[] {
  const { properties, errors, source, isCut } = archive;
  const missingBytes = endOf(extentOf(archive)) - source.size;
  const isVolume = properties.Multivolume === '+' || Number(properties['Volume Index']) > 0;
  const gaps: Gap[] = isCut ? [{ code: 'limit', limit: 'name-bytes', max: MAX_LISTING_BYTES }] : [];
  if (isVolume) return [...gaps, { code: 'split-archive' }];
  if (missingBytes > 0) return [...gaps, { code: 'truncated', missingBytes }];
  return [...gaps, ...errors.slice(0, 1).map(gapForUnpackError)];
}

async function isBlank(source: ByteSource): Promise<boolean> {
  for await (const chunk of chunksOf(source)) if (chunk.some((byte) => byte !== 0)) return false;
  return true;
}

/**
 * Members with no entry in the directory, and whatever else can be carved from those ranges.
 * Returns the name of the first such member.
 */
async function* hiddenInZip(
  source: ByteSource,
  ranges: AsyncIterable<ByteRange> | ByteRange[],
  context: Context,
): AsyncGenerator<Part, string | undefined> {
  let [runs, firstName] = [0, undefined as string | undefined];
  for await (const range of ranges) {
    for (let from: number | null = range.offset; from !== null && from < endOf(range);) {
      const rest: ByteRange = { offset: from, size: endOf(range) - from };
      from = null;
      for await (const found of carve(source, rest, { fit: 'loose' })) {
        if ('code' in found) yield found;
        else if (await localExtraAt(source, found.offset)) {
          if (++runs > MAX_UNLISTED_RUNS) {
            yield { code: 'limit', limit: 'hidden-zip-parts', max: MAX_UNLISTED_RUNS };
            return firstName;
          }
          const { zip, size, cutShort } = await salvage(sliceOf(source, found));
          const archive = size > 0 && (await openArchive(zip, ['zip'], context));
          if (typeof archive === 'object') {
            firstName ??= filesOf(archive).map(nameOf)[0];
            yield* listedMembers(archive, context, {});
          } else if (archive) yield gapForUnpackError('Headers Error');
          if (cutShort !== null)
            yield { name: cutShort, size: 0, open: async () => ({ code: 'truncated' }) };
          from = found.offset + size + Number(cutShort !== null || size === 0);
        } else yield childAt(`hidden at ${formatHex(found.offset)}`, source, found);
      }
    }
  }
  return firstName;
}

/** A member is judged by one name, which must not hide what its other name would make of it. */
async function* conflictingNames({ source, properties, members }: Archive): AsyncGenerator<Gap> {
  for (const member of members.filter(({ hasUnicodePath }) => hasUnicodePath)) {
    const other = await localNameAt(source, Number(properties.Offset ?? 0) + member.offset);
    const extension = extensionOf(other.replaceAll('\\', '/').split('\0')[0]);
    if (/^[\w-]{1,20}$/.test(extension) && extension !== extensionOf(nameOf(member))) {
      return yield { code: 'two-names', name: nameOf(member), extension };
    }
  }
}

/** The members, listed or not, of an archive that could be opened. */
export async function* membersOf(
  archive: Archive,
  context: Context,
  options: MemberOptions,
): AsyncGenerator<Part> {
  const { source, properties, members } = archive;
  const { hasTrailingData } = yield* listedMembers(archive, context, options);
  if (properties.Type === 'zip') {
    yield* conflictingNames(archive);
    const ranges = unlistedRanges(
      source,
      extentOf(archive),
      Number(properties.Offset ?? 0),
      members,
    );
    const name = archive.isCut ? undefined : yield* hiddenInZip(source, ranges, context);
    if (name !== undefined) yield { code: 'unlisted-member', name };
  } else if (hasTrailingData) {
    // A compressed stream does not say where it ends.
    yield { code: 'trailing-data' };
    for await (const found of carve(
      source,
      { offset: 1, size: source.size - 1 },
      { fit: 'loose' },
    )) {
      yield 'code' in found
        ? found
        : childAt(`appended at ${formatHex(found.offset)}`, source, found);
    }
  }
}

async function* outsideOf(archive: Archive): AsyncGenerator<Part> {
  const { source } = archive;
  const extent = extentOf(archive);
  const end = endOf(extent);
  const sides = {
    'bytes before the archive': { offset: 0, size: extent.offset },
    [`appended at ${formatHex(end)}`]: {
      offset: end,
      size: source.size - end - ((await endsWithVhdFooter(source)) ? VHD_FOOTER_BYTES : 0),
    },
  };
  for (const [name, range] of Object.entries(sides)) {
    if (range.size > SPLIT_MARK_BYTES && !(await isBlank(sliceOf(source, range))))
      yield childAt(name, source, range);
  }
}

/** A 7z archive keeps its directory at its end, and its first bytes say where that is. */
async function missingFrom7z(source: ByteSource): Promise<number> {
  const header = await source.read(0, SEVEN_ZIP_HEADER_BYTES);
  if (header.length < SEVEN_ZIP_HEADER_BYTES) return SEVEN_ZIP_HEADER_BYTES - header.length;
  const length = viewOf(header).getBigUint64(12, true) + viewOf(header).getBigUint64(20, true);
  return SEVEN_ZIP_HEADER_BYTES + Number(length) - source.size;
}

async function* unopened(
  source: ByteSource,
  type: string,
  failure: ListingFailure,
  context: Context,
): AsyncGenerator<Part> {
  if (failure !== 'unreadable') return yield failure === 'locked' ? { code: 'locked' } : STALLED;
  if (type === ANY_TYPE)
    return yield { code: 'unsupported', type: 'A disk with an unknown or damaged layout' };
  const missingBytes = type === '7z' ? await missingFrom7z(source) : 0;
  const volume = type === 'zip' ? await lastVolumeOfZip(source) : 0;
  if (missingBytes > 0) yield { code: 'truncated', missingBytes, failed: true };
  else if (volume) yield { code: 'split-archive' };
  else if (volume === null) {
    yield {
      code: 'truncated',
      damage: { fault: 'missing', part: 'file-list' },
      failed: true,
    };
  } else yield { code: 'damaged', fault: 'invalid', part: 'file-list', failed: true };
  if (type === 'zip') yield* hiddenInZip(source, [{ offset: 0, size: source.size }], context);
}

/** All the parts of `source`, given what came of opening it as one of `types`. */
export async function* partsOf(
  source: ByteSource,
  types: string[],
  archive: Archive | ListingFailure,
  context: Context,
  options: MemberOptions = {},
): AsyncGenerator<Part> {
  if (typeof archive === 'string') return yield* unopened(source, types[0], archive, context);
  yield* faultsOf(archive);
  yield* membersOf(archive, context, options);
  if (isDisc(archive)) yield* discParts(archive, context);
  yield* outsideOf(archive);
}

/** The files in an archive of any kind, for the formats that carry one. */
export async function* unpackMembers(
  source: ByteSource,
  context: Context,
  options: MemberOptions = {},
): AsyncGenerator<Part> {
  const kind = await kindOfContent(source);
  if (!kind) return yield { code: 'damaged', fault: 'unknown-encoding', part: 'inner-archive' };
  yield* partsOf(
    source,
    kind.readAs,
    await openArchive(source, kind.readAs, context),
    context,
    options,
  );
}

/** The start of a small file with which an archive opens, such as a manifest. */
export async function readFirstMember(
  source: ByteSource,
  context: Context,
): Promise<Uint8Array | null> {
  for await (const part of unpackMembers(source, context, { only: 0 })) {
    if (!isChild(part)) continue;
    const content = await part.open();
    return 'code' in content ? null : content.read(0, MAX_SETTINGS_BYTES);
  }
  return null;
}
