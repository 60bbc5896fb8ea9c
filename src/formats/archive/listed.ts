// The members that an archive lists, as children, with what their names and sizes give away.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { decodeText } from '../../bytes/text.ts';
import type { Finding, Gap } from '../finding.ts';
import type { Child, Context, Part } from '../format.ts';
import { extensionOf, runsWhenOpened } from '../names.ts';
import { Extraction } from './extraction.ts';
import { MAX_SETTINGS_BYTES, MAX_SKIPPED_BYTES, PADDED_BYTES, PADDED_SHARE } from './limits.ts';
import type { Archive } from './open.ts';
import { TRAILING_DATA } from './receive.ts';
import { isStream, type Member } from './seven-zip/listing.ts';

/** The file system's own tables, such as `$MFT`, which Windows does not show. */
const NTFS_TABLE = /^\[SYSTEM\]\/\$[^.]*(\.blf)?$/;
const LEAVES_ITS_FOLDER = /^(\/|[a-z]:)|(^|\/)\.\.(\/|$)/i;

export interface MemberOptions {
  /** For archives whose members have their real names elsewhere. */
  rename?(path: string): string;
  /** Set when only the child of this index will be opened. */
  only?: number;
  /** Its files, where not all of them are wanted. */
  files?: Member[];
  /** It lays out a whole tree of folders, in which links are normal. */
  hasLinks?: boolean;
}

/** With a folder for every backslash, as some unpacker would make of it. */
const pathOf = ({ path }: Member): string => path.replaceAll('\\', '/').replace(/^\.\//, '');
export const nameOf = (member: Member): string => member.decodedName ?? pathOf(member);

/** A link with content is a child too, because Windows unpacks it as an ordinary file. */
export function filesOf({ members, innermostType }: Archive): Member[] {
  const isNtfs = innermostType === 'NTFS';
  return members.filter(
    ({ path, isFolder, isLink, size }) =>
      !isFolder && !(isLink && !size) && !(isNtfs && NTFS_TABLE.test(path)),
  );
}

function* oddNames({ members, properties }: Archive, hasLinks = false): Generator<Gap> {
  const links = members.filter(({ isLink }) => isLink);
  if (links.length > 0 && !hasLinks)
    yield { code: 'archive-links', name: nameOf(links[0]), count: links.length };
  // An installer is meant to write all over the disk.
  const escaping =
    properties.Type === 'Nsis'
      ? []
      : members.filter((member) => LEAVES_ITS_FOLDER.test(pathOf(member))).map(nameOf);
  if (escaping.length > 0)
    yield { code: 'escaping-names', name: escaping[0], count: escaping.length };
}

function padding(files: Member[], { source }: Archive): Finding[] {
  const padded = files.find(({ path, size, packedSize, solidBlock }) => {
    const isProgram = runsWhenOpened(path) || extensionOf(path) === 'dll';
    // In a solid archive a member has no packed size of its own.
    const packed = solidBlock ? source.size : (packedSize ?? source.size);
    return isProgram && size !== null && size >= PADDED_BYTES && packed < PADDED_SHARE * size;
  });
  return padded ? [{ code: 'padded-member', name: nameOf(padded), bytes: padded.size! }] : [];
}

/** Asks for the smallest first, so that large members cannot use up what their siblings need. */
function refusalsOf(wanted: Member[], archive: Archive, { budget }: Context): Map<Member, Gap> {
  const refusals = new Map<Member, Gap>();
  for (const member of wanted.toSorted((a, b) => (a.size ?? 0) - (b.size ?? 0))) {
    const refusal = member.isSplit
      ? ({ code: 'split-archive' } as const)
      : budget.admit(member.size ?? 0);
    if (refusal) refusals.set(member, refusal);
  }
  const skipped = new Map<string, number>();
  for (const member of archive.members) {
    if (!member.solidBlock) continue;
    const before = skipped.get(member.solidBlock) ?? 0;
    if (refusals.has(member)) skipped.set(member.solidBlock, before + (member.size ?? 0));
    else if (before > MAX_SKIPPED_BYTES)
      refusals.set(member, { code: 'expansion', maxBytes: MAX_SKIPPED_BYTES });
  }
  return refusals;
}

/** The text of a small file such as a manifest. Null if there is none, or it cannot be read. */
export async function readSettings(
  archive: Archive,
  name: RegExp,
  context: Context,
): Promise<string | null> {
  const member = filesOf(archive).find((file) => name.test(nameOf(file)));
  if (!member || (member.size ?? Infinity) > MAX_SETTINGS_BYTES) return null;
  const extraction = new Extraction(archive, new Set([member]), context);
  const content = await extraction.take(member).finally(() => extraction.close());
  return 'code' in content ? null : decodeText(await content.read(0, content.size));
}

/** Returns whether the unpacker met data behind a compressed stream's end. */
export async function* listedMembers(
  archive: Archive,
  context: Context,
  { rename = (path) => path, only, files = filesOf(archive), hasLinks }: MemberOptions,
): AsyncGenerator<Part, { hasTrailingData: boolean }> {
  yield* padding(files, archive);
  yield* oddNames(archive, hasLinks);

  const wanted = only === undefined ? files : files.slice(only, only + 1);
  const refusals = refusalsOf(wanted, archive, context);
  const extraction = new Extraction(
    archive,
    new Set(wanted.filter((it) => !refusals.has(it))),
    context,
  );
  const open = async (member: Member): Promise<ByteSource | Gap> =>
    refusals.get(member) ?? extraction.take(member);
  const childFor = (member: Member): Child => ({
    name: rename(nameOf(member)),
    size: member.size ?? member.packedSize ?? 0,
    open: () => open(member),
  });

  try {
    for (const member of files) yield childFor(member);
    await extraction.finish();
    // Only its one member can tell that a compressed stream is cut short.
    if (isStream(archive.properties) && extraction.lastError?.includes('Unexpected end'))
      yield { code: 'truncated' };
    if (extraction.metUnlisted) yield { code: 'damaged', fault: 'unlisted-data' };
    return { hasTrailingData: extraction.lastError === TRAILING_DATA };
  } finally {
    await extraction.close();
  }
}
