// Programs that are packed with UPX. The program inside is a child, and is judged in the packer's place.
import { endOf, memorySource, sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { checksumOf } from '../../bytes/hash.ts';
import { KIB } from '../../common/sizes.ts';
import { decompress } from '../archive/decompress.ts';
import { joinedSource } from '../archive/joined-source.ts';
import type { Finding, Gap, NoFields } from '../finding.ts';
import type { Context } from '../format.ts';
import { parseLayout } from '../pe/parse.ts';
import type { Payload, PayloadReader } from '../pe/payload.ts';
import { FILTERS } from './filters.ts';
import { readUpxHeader, type UpxHeader } from './header.ts';
import { hasOnlyItsLoader } from './loader.ts';
import { unpackNrv, type NrvVariant } from './nrv.ts';
import { rebuildProgram } from './rebuild.ts';

declare module '../finding.ts' {
  interface FindingData {
    'upx-changed': NoFields;
    'upx-unpacked': NoFields;
  }
}

const NRV_METHODS: Partial<Record<number, NrvVariant>> = { 2: 'b', 5: 'd', 8: 'e' };
const LZMA = 14;

const PACKED: Gap = { code: 'packed', packer: 'UPX' };
const CHANGED: Finding = { code: 'upx-changed' };

/** UPX keeps the settings in two bytes, where a .lzma file has thirteen. */
async function unpackLzma(packed: Uint8Array, size: number, context: Context): Promise<Uint8Array> {
  const header = new Uint8Array(13);
  header[0] = ((packed[0] & 7) * 5 + (packed[1] >> 4)) * 9 + (packed[1] & 15);
  viewOf(header).setUint32(1, 2 ** Math.ceil(Math.log2(Math.max(size, 4 * KIB))), true);
  viewOf(header).setUint32(5, size, true);
  const output = new Uint8Array(size);
  let at = 0;
  for await (const piece of decompress(
    joinedSource([header, packed.subarray(2)].map(memorySource)),
    'lzma',
    context,
  )) {
    output.set(piece.subarray(0, size - at), at);
    if ((at += piece.length) >= size) break;
  }
  return output;
}

async function unpackImage(
  source: ByteSource,
  { method, packed, size, checksum }: UpxHeader,
  context: Context,
): Promise<Uint8Array> {
  if (endOf(packed) > source.size) throw new DamageError('past-the-end');
  const bytes = await source.read(packed.offset, packed.size);
  const image =
    method === LZMA
      ? await unpackLzma(bytes, size, context)
      : unpackNrv(bytes, size, NRV_METHODS[method]!);
  if ((await checksumOf('Adler-32', image)) !== checksum) throw new DamageError('bad-checksum');
  return image;
}

export const readUpx: PayloadReader = async ({ source }, { pe, scope }, context) => {
  if (scope.packer !== 'UPX' || scope.stub) return null;
  const unread = (...more: Gap[]): Payload => ({ gaps: [...more, PACKED], covers: [] });
  // A download that broke off has not been tampered with.
  const changed = (): Payload => ({ ...unread(), findings: pe.missingBytes > 0 ? [] : [CHANGED] });
  const header = await readUpxHeader(source, pe);
  if (header === 'changed') return changed();
  if (
    header === 'unsupported' ||
    !FILTERS.has(header.filter) ||
    !(header.method === LZMA || header.method in NRV_METHODS)
  )
    return unread();
  const refusal = context.budget.admit(header.size);
  if (refusal) return unread(refusal);
  const image = await unpackImage(source, header, context).catch(damageOnly);
  if (image instanceof DamageError) return changed();
  const program = await rebuildProgram(image, header, source, pe).catch(damageOnly);
  if (program instanceof DamageError)
    return unread({ code: 'damaged', fault: program.fault, part: 'content' });

  const overlays = pe.regions.filter(({ kind }) => kind === 'overlay');
  const child = joinedSource([
    memorySource(program),
    ...overlays.map((range) => sliceOf(source, range)),
  ]);
  const { optional } = (await parseLayout(memorySource(program)))!;
  const isStock = await hasOnlyItsLoader(source, pe, header, optional.AddressOfEntryPoint);
  return {
    ...(isStock ? { findings: [{ code: 'container' }, { code: 'upx-unpacked' }] } : changed()),
    // The program inside has the resources and the appended data too, so they are searched there.
    covers: [{ offset: 0, size: source.size }],
    parts: [{ name: 'unpacked program', size: child.size, open: async () => child }],
    childCount: 1,
  };
};
