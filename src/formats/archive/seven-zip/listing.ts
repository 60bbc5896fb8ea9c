// Reads the table of contents that `7z l -slt` prints.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { MAX_LISTING_BYTES } from '../limits.ts';
import type { Unpacker } from './unpacker.ts';

export interface Member {
  /** As 7-Zip prints it. */
  path: string;
  /** In a zip, where its name is not in UTF-8. */
  decodedName?: string;
  /** As the archive claims. Null where it does not say. */
  size: number | null;
  /** In a solid NSIS installer, sizes are the distances between members, and so may be too large. */
  isSizeExact: boolean;
  packedSize: number | null;
  /** Of its header, in a zip. */
  offset: number;
  /** Members of one block can be unpacked only in their order. */
  solidBlock: string | null;
  isFolder: boolean;
  isLink: boolean;
  isEncrypted: boolean;
  /** Part of it lies in another volume. */
  isSplit: boolean;
  /** In a zip, `path` may come from an extra field, which some unpackers ignore. */
  hasUnicodePath: boolean;
}

export interface Listing {
  members: Member[];
  /** The outermost archive's, such as `Type` and `Physical Size`. */
  properties: Partial<Record<string, string>>;
  /** The type of the file system, for a disk. */
  innermostType?: string;
  comment: string;
  /** In 7-Zip's words, such as "Unexpected end of archive". */
  errors: string[];
  /** There were more members than `MAX_LISTING_BYTES` holds. */
  isCut: boolean;
}

export type ListingFailure = 'locked' | 'unreadable' | 'stalled';

/** What 7-Zip calls a member that has no name, after the file that it is given. */
export const UNNAMED = 'archive~';
const MEMBERS_START = '\n----------\n';
/** A disk's partition, and the file system on it, follow the disk. */
const INNER_LAYER = '\n----\n';
/** These state no size, or only its last 32 bits. */
const STREAM_TYPES = /^(gzip|bzip2|xz|zstd|lzma|Z)$/;

export const isStream = ({ Type = '' }: Listing['properties']): boolean => STREAM_TYPES.test(Type);

/** The first of each name counts. */
function parseProperties(text: string): Listing['properties'] {
  const pairs = text.split('\n').flatMap((line) => {
    const at = line.indexOf(' = ');
    return at < 0 ? [] : [[line.slice(0, at), line.slice(at + 3)]];
  });
  return Object.fromEntries(pairs.reverse());
}

function parseMember(text: string, archive: Listing['properties']): Member[] {
  const item = parseProperties(text);
  if (item.Size === undefined) return [];
  const number = (key: string): number | null => (item[key] ? Number(item[key]) : null);
  const attributes = `${item.Attributes ?? ''} ${item.Mode ?? ''}`;
  return [
    {
      path: item.Path || UNNAMED,
      size: isStream(archive) ? null : number('Size'),
      isSizeExact: archive.Type !== 'Nsis',
      packedSize: number('Packed Size'),
      offset: number('Offset') ?? 0,
      solidBlock: item.Block || (archive.Solid === '+' ? 'all' : null),
      isFolder: item.Folder ? item.Folder === '+' : /^[A-Z]*D/.test(attributes),
      isLink:
        Boolean(item['Symbolic Link'] || item['Hard Link'] || item.Link) ||
        /(^| )l[-r][-w]/.test(attributes),
      isEncrypted: item.Encrypted === '+',
      isSplit: item['Split Before'] === '+' || item['Split After'] === '+',
      hasUnicodePath: /\bup\b/.test(item.Characteristics ?? ''),
    },
  ];
}

/**
 * Only an archive's comment can span lines, and so imitate the rest. It stands between braces before
 * the members, which is why the last dashed line and the outermost braces are the true ones.
 */
function parseListing(text: string, isCut: boolean): Listing | null {
  const membersAt = text.lastIndexOf(MEMBERS_START);
  if (membersAt < 0) return null;
  const top = text.slice(0, membersAt);
  const [open, close] = [top.indexOf('\n{\n'), top.lastIndexOf('\n}')];
  const summary = open < 0 ? top : top.slice(0, open) + top.slice(close + 2);
  const layers = summary.split(INNER_LAYER).map(parseProperties);
  const [properties] = layers;
  const items = text.slice(membersAt + MEMBERS_START.length).split('\n\n');
  return {
    members: items.slice(0, -1).flatMap((item) => parseMember(item, properties)),
    properties,
    innermostType: layers.at(-1)!.Type,
    comment: open < 0 ? (properties.Comment ?? '') : top.slice(open + 3, close),
    errors: [...summary.matchAll(/^(?:ERRORS:\n((?:[^=\n]+\n)+)|ERROR = (.*))/gm)].flatMap(
      ([, lines, line]) => (lines ?? line).trim().split('\n'),
    ),
    isCut,
  };
}

export async function listMembers(
  archive: ByteSource,
  switches: (string | Uint8Array)[],
  unpacker: Unpacker,
): Promise<Listing | ListingFailure> {
  const run = unpacker.run({ args: ['l', '-slt', '-bse1', ...switches], archive });
  const decoder = new TextDecoder();
  let text = '';
  for (let step = await run.next(); ; step = await run.next()) {
    if (step.done) {
      if (step.value === 'stalled') return 'stalled';
      const listing = step.value === 'finished' ? parseListing(text, false) : null;
      return listing ?? (/Enter password|Wrong password/.test(text) ? 'locked' : 'unreadable');
    }
    text += decoder.decode(step.value.bytes, { stream: true });
    if (text.length > MAX_LISTING_BYTES) {
      await run.return('broke-off');
      return parseListing(text, true) ?? 'unreadable';
    }
  }
}
