// Checks the Authenticode signature of an MSIX or APPX package, which is the last member of its zip.
import { chunksOf, endOf, memorySource, sliceOf, type ByteSource } from '../bytes/byte-source.ts';
import { hex, magic, startsWith } from '../bytes/bytes.ts';
import { DamageError } from '../bytes/damage.ts';
import { inflateAtOnce } from '../bytes/inflate.ts';
import { localExtraAt } from '../bytes/zip-directory.ts';
import { hashAll } from './algorithms.ts';
import { concludeSignature, withoutSignatures } from './conclude.ts';
import { readSignatures, type FoundSignatures } from './found.ts';
import { MAX_PACKAGE_SIGNATURE_BYTES } from './limits.ts';
import { readPackageLayout, type PackageLayout } from './msix-layout.ts';
import { pinnedRoots, type Root } from './roots.ts';
import type { Signature } from './signature.ts';

/** The most that may follow a member: its checksum and sizes once more. */
const DATA_DESCRIPTOR_BYTES = 24;
const SIGNATURE_MARK = magic('PKCX');
const tag = (name: string): string => hex(magic(name));

/** The member's content, or no bytes if it cannot be unpacked. */
function unpacked(stored: Uint8Array, { isDeflated }: PackageLayout): Uint8Array {
  const bytes = isDeflated ? inflateAtOnce(stored, MAX_PACKAGE_SIGNATURE_BYTES) : stored;
  return bytes && startsWith(bytes, SIGNATURE_MARK)
    ? bytes.subarray(SIGNATURE_MARK.length)
    : new Uint8Array();
}

async function readSignatureMember(
  source: ByteSource,
  layout: PackageLayout,
): Promise<FoundSignatures> {
  const { memberOffset, storedSize, directoryOffset } = layout;
  const extra = await localExtraAt(source, memberOffset);
  if (!extra) throw new DamageError('bad-header');
  const start = endOf(extra);
  const stored = await source.read(start, Math.min(storedSize, MAX_PACKAGE_SIGNATURE_BYTES));
  const signatures = await readSignatures(memorySource(unpacked(stored, layout)));
  const after = directoryOffset - start - stored.length;
  if (after > DATA_DESCRIPTOR_BYTES) signatures.strayBytes += after;
  return signatures;
}

/**
 * What is signed is a list of tagged digests. The first two, of the members and of the directory,
 * cover the whole zip between them. The rest cover single members again, so they are taken as given.
 */
async function packageDigests(
  source: ByteSource,
  { memberOffset, unsignedDirectory }: PackageLayout,
  { found, fileDigests }: FoundSignatures,
): Promise<Map<string, string>> {
  const members = await hashAll(
    chunksOf(sliceOf(source, { offset: 0, size: memberOffset })),
    fileDigests,
  );
  const directory = await hashAll(unsignedDirectory ?? [], fileDigests);
  const digests = new Map<string, string>();
  for (const { signature } of found) {
    if (typeof signature === 'string' || !signature.fileDigest) continue;
    const { name } = signature.fileDigest;
    const computed = tag('APPXAXPC') + members.get(name) + tag('AXCD') + directory.get(name);
    digests.set(name, computed + signature.signedDigest.slice(computed.length));
  }
  return digests;
}

async function check(source: ByteSource, roots: Root[]): Promise<Signature> {
  const layout = await readPackageLayout(source);
  if (!layout) return withoutSignatures('none', { code: 'unsigned' });
  const signatures = await readSignatureMember(source, layout);
  return concludeSignature(signatures, {
    subject: 'MSIX',
    digests: await packageDigests(source, layout, signatures),
    roots,
    alteration: null,
  });
}

export function checkMsixSignature(source: ByteSource, roots = pinnedRoots()): Promise<Signature> {
  return check(source, roots).catch((error) => {
    if (!(error instanceof DamageError || error instanceof RangeError)) throw error;
    return withoutSignatures('unchecked', { code: 'zip-directory-damaged' });
  });
}
