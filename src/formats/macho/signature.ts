// Checks the signature of every slice of a Mach-O file, and that nothing lies between the slices.
import type { Root } from '../../authenticode/roots.ts';
import type { SignatureFault } from '../../authenticode/signature.ts';
import {
  chunksOf,
  endOf,
  sliceOf,
  type ByteRange,
  type ByteSource,
} from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { KIB } from '../../common/sizes.ts';
import { startsSignature } from '../apple/code-directory.ts';
import { brokenBy, checkCodeSignature, type CodeSignature } from '../apple/code-signature.ts';
import { readSlice, slicesOf, type MachO, type Slice } from './layout.ts';

const SIGNATURE_ALIGNMENT = 16;
/** Beside its page hashes, which take under a sixty-fourth of the file. */
const ROOM_FOR_CERTIFICATES = 256 * KIB;
/** The top bit of a subtype is a flag, which the two headers need not share. */
const SUBTYPE = 0x7fff_ffff;
const [LEAST_ALIGNMENT, MOST_ALIGNMENT] = [2 ** 12, 2 ** 16];

export interface CheckedSlice {
  program: MachO;
  signature: CodeSignature | null;
}

/** A changed load command can lose a signature that is still there, at the end of the file. */
async function findLostSignature({ source }: MachO): Promise<ByteRange | undefined> {
  const searched = Math.min(source.size, ROOM_FOR_CERTIFICATES + source.size / 64);
  const from = Math.ceil((source.size - searched) / SIGNATURE_ALIGNMENT) * SIGNATURE_ALIGNMENT;
  const tail = await source.read(from, source.size - from);
  for (let at = 0; at < tail.length; at += SIGNATURE_ALIGNMENT) {
    // A program may also hold another signed program, which has more than zeros behind it.
    if (
      startsSignature(tail, at) &&
      !tail.subarray(at + viewOf(tail).getUint32(at + 4)).some(Boolean)
    ) {
      return { offset: from + at, size: tail.length - at };
    }
  }
}

async function checkSlice(program: MachO, roots?: Root[]): Promise<CodeSignature | null> {
  const { source, signature } = program;
  const range = signature ?? (await findLostSignature(program));
  if (!range) return null;
  const bytes = source.size - endOf(range);
  return checkCodeSignature(
    { source, range, alteration: bytes > 0 ? { code: 'data-appended', bytes } : undefined },
    roots,
  );
}

/** No signature covers the universal header or the padding, so both must be just as Apple's tools write them. */
async function faultAround(
  source: ByteSource,
  slices: Slice[],
  programs: MachO[],
  tableBytes: number,
): Promise<SignatureFault | null> {
  const agreesWithSlice = (
    { cpu, offset, alignment = LEAST_ALIGNMENT }: Slice,
    i: number,
  ): boolean =>
    !cpu ||
    (cpu[0] === programs[i].cpu[0] &&
      (cpu[1] & SUBTYPE) === (programs[i].cpu[1] & SUBTYPE) &&
      alignment <= MOST_ALIGNMENT &&
      offset % alignment === 0);
  if (slices.some((slice) => endOf(slice) > source.size)) return { code: 'file-truncated' };
  if (!slices.every(agreesWithSlice)) return { code: 'parts-changed' };
  let [at, bytes] = [tableBytes, 0];
  for (const next of [
    ...slices.toSorted((a, b) => a.offset - b.offset),
    { offset: source.size, size: 0 },
  ]) {
    if (next.offset < at) return { code: 'parts-changed' };
    for await (const chunk of chunksOf(sliceOf(source, { offset: at, size: next.offset - at }))) {
      bytes += chunk.reduce((sum, byte) => sum + Number(byte !== 0), 0);
    }
    at = endOf(next);
  }
  return bytes > 0 ? { code: 'data-uncovered', bytes } : null;
}

export async function checkSlices(
  source: ByteSource,
  head: Uint8Array,
  roots?: Root[],
): Promise<{ slices: CheckedSlice[]; fault: SignatureFault | null }> {
  const { slices, tableBytes } = slicesOf(head, source.size);
  const programs: MachO[] = [];
  for (const slice of slices) programs.push(await readSlice(sliceOf(source, slice)));
  const fault = await faultAround(source, slices, programs, tableBytes);
  const checked: CheckedSlice[] = [];
  for (const program of programs) {
    const signature = await checkSlice(program, roots);
    if (signature && fault) signature.detail = brokenBy(signature.detail, fault);
    checked.push({ program, signature });
  }
  return { slices: checked, fault };
}
