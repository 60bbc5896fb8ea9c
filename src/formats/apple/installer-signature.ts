// The signature of a macOS installer. It signs the hash of the XAR index, which has each file's hash.
import { hashAll, type Digest } from '../../authenticode/algorithms.ts';
import { unreadDetail } from '../../authenticode/judge.ts';
import type { Root } from '../../authenticode/roots.ts';
import {
  chunksOf,
  endOf,
  sliceOf,
  type ByteRange,
  type ByteSource,
} from '../../bytes/byte-source.ts';
import { asText, hex } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { inflateBytes, joinPieces } from '../../bytes/inflate.ts';
import { utf8 } from '../../bytes/reader.ts';
import { MAX_SIGNATURE_BYTES } from '../../authenticode/limits.ts';
import { parseXml } from '../document/xml.ts';
import type { Reading } from '../format.ts';
import { brokenBy, concludeApple } from './code-signature.ts';
import { appleRoots, judgeCms, readCms } from './developer-id.ts';
import { MAX_PACKAGE_INDEX_BYTES } from './limits.ts';

const HEADER_BYTES = 28;
const TICKET_TRAILER = { mark: 't8lr', bytes: 16 };
const DIGESTS = new Map<string | undefined, Digest>([
  ['sha1', { name: 'SHA-1', bytes: 20 }],
  ['sha256', { name: 'SHA-256', bytes: 32 }],
  ['sha512', { name: 'SHA-512', bytes: 64 }],
]);
/** The index's elements that describe a range of the heap behind it. */
const HEAP_ENTRIES = ['checksum', 'signature', 'x-signature', 'data', 'ea'];

interface HeapEntry extends ByteRange {
  kind: string;
  style?: string;
  hash: string;
}

function entriesIn(xml: string): HeapEntry[] {
  const entries: HeapEntry[] = [];
  let open: (Partial<Record<string, string>> & { kind: string }) | undefined;
  parseXml(xml, {
    onTag(name, { style }) {
      if (HEAP_ENTRIES.includes(name)) open = { kind: name, style };
      else if (open && name === 'archived-checksum') open.style = style;
    },
    onText(text, name) {
      if (open && /^(offset|size|length|archived-checksum)$/.test(name))
        open[name] = (open[name] ?? '') + text;
    },
    onClose(name) {
      if (name !== open?.kind) return;
      const [offset, size] = [open.offset, open.length ?? open.size].map((text) =>
        Math.max(0, parseInt(text ?? '') || 0),
      );
      entries.push({
        kind: name,
        style: open.style?.toLowerCase(),
        offset,
        size,
        hash: open['archived-checksum']?.trim() ?? '',
      });
      open = undefined;
    },
  });
  return entries;
}

async function readIndex(
  source: ByteSource,
): Promise<{ packed: ByteSource; heap: ByteSource; entries: HeapEntry[] }> {
  const header = new Cursor(await source.read(0, HEADER_BYTES), 4, false);
  const [offset, , size] = [header.uint16(), header.uint16(), header.uint64()];
  if (size > MAX_PACKAGE_INDEX_BYTES) throw new DamageError('too-large');
  const pieces: Uint8Array[] = [];
  let length = 0;
  const end = inflateBytes(await source.read(offset, size), { wrapping: 'zlib' }, (piece) => {
    pieces.push(piece);
    return (length += piece.length) > MAX_PACKAGE_INDEX_BYTES ? 'too-large' : null;
  });
  if (end) throw new DamageError(end === 'faulty' ? 'bad-compression' : end);
  return {
    packed: sliceOf(source, { offset, size }),
    heap: sliceOf(source, { offset: offset + size, size: source.size }),
    entries: entriesIn(utf8.decode(joinPieces(pieces))),
  };
}

async function hasHash(
  source: ByteSource,
  { style, hash }: Pick<HeapEntry, 'style' | 'hash'>,
): Promise<boolean> {
  const digest = DIGESTS.get(style);
  return (
    !!digest && (await hashAll(chunksOf(source), [digest])).get(digest.name) === hash.toLowerCase()
  );
}

export async function readInstallerSignature(
  source: ByteSource,
  roots: Root[] = appleRoots(),
): Promise<Pick<Reading, 'signature' | 'facts'>> {
  const { packed, heap, entries } = await readIndex(source);
  const find = (wanted: string): HeapEntry | undefined =>
    entries.find(({ kind }) => kind === wanted);
  const [checksum, signed] = [find('checksum'), find('x-signature')];
  if (!checksum || !signed) {
    // Old installers have only a bare RSA signature.
    return {
      signature: concludeApple([
        find('signature') ? unreadDetail('unchecked', { code: 'signature-unsupported' }) : null,
      ]),
    };
  }
  if (entries.some((entry) => endOf(entry) > heap.size))
    return { signature: concludeApple([unreadDetail('broken', { code: 'file-truncated' })]) };
  const read = ({ offset, size }: ByteRange): Promise<Uint8Array> =>
    heap.read(offset, Math.min(size, MAX_SIGNATURE_BYTES));
  const [stated, cms] = [await read(checksum), readCms(await read(signed))];
  if (!cms)
    return { signature: concludeApple([unreadDetail('broken', { code: 'signature-damaged' })]) };
  let digestMatches = await hasHash(packed, { style: checksum.style, hash: hex(stated) });
  // Files with the same content may share their bytes, which are hashed once.
  const files = new Map(
    entries
      .filter(({ kind }) => kind === 'data' || kind === 'ea')
      .map((file) => [JSON.stringify(file), file]),
  );
  let left = heap.size;
  for (const file of files.values())
    digestMatches &&= (left -= file.size) >= 0 && (await hasHash(sliceOf(heap, file), file));
  const judged = await judgeCms(cms, stated, 'installerSigning', roots);
  const detail = {
    ...judged,
    nested: false,
    digestAlgorithm: DIGESTS.get(checksum.style)?.name ?? null,
    digestMatches,
  };
  const hasTicket =
    asText(await source.read(source.size - TICKET_TRAILER.bytes, 4)) === TICKET_TRAILER.mark;
  return {
    signature: concludeApple([digestMatches ? detail : brokenBy(detail, { code: 'file-changed' })]),
    facts: {
      apple: {
        team: /\bOU=(\w+)/.exec(judged.signer?.subject ?? '')?.[1],
        entitlements: [],
        hasTicket,
      },
    },
  };
}
