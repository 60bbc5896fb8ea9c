// Checks the signature that is embedded in a Mach-O file or a disk image.
import { base64 } from '@scure/base';
import { withoutSignatures } from '../../authenticode/conclude.ts';
import { unreadDetail } from '../../authenticode/judge.ts';
import type { Root } from '../../authenticode/roots.ts';
import type { Signature, SignatureDetail, SignatureFault } from '../../authenticode/signature.ts';
import { endOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import {
  BLOB_HEADER_BYTES,
  CodeDirectory,
  parseBlobs,
  SLOT,
  type Blobs,
} from './code-directory.ts';
import type { AppleFacts } from './codes.ts';
import { appleRoots, judgeCms, readCms, type Cms } from './developer-id.ts';
import { MAX_CODE_DIRECTORIES, MAX_CODE_SIGNATURE_BYTES, MAX_ENTITLEMENTS } from './limits.ts';
import { parsePlist } from './plist.ts';

/** These slots' contents are files of the bundle, which only the bundle's check has at hand. */
const BUNDLE_SLOTS = [SLOT.infoPlist, SLOT.resources];
const CDHASH_BYTES = 20;

export interface CodeSignature {
  detail: SignatureDetail;
  facts?: AppleFacts;
  /** The strongest last. */
  directories: CodeDirectory[];
}

export interface SignedCode {
  source: ByteSource;
  range: ByteRange;
  /** What the signature covers beside the pages and its own blobs. */
  trailer?: Uint8Array;
  /** What shows that the file was changed, other than its hashes. */
  alteration?: SignatureFault;
}

export const brokenBy = (detail: SignatureDetail, fault: SignatureFault): SignatureDetail => ({
  ...detail,
  status: 'broken',
  trusted: false,
  root: null,
  // An ad-hoc signature names no publisher, so a change to its file has a code of its own.
  fault: detail.fault?.code.startsWith('ad-hoc') ? { code: 'ad-hoc-changed' } : fault,
});

async function coversAll(
  directory: CodeDirectory,
  { bySlot }: Blobs,
  { source, range, trailer }: SignedCode,
): Promise<boolean> {
  const contents = new Map(
    [...bySlot].filter(([slot]) => slot > SLOT.directory && slot < SLOT.firstAlternate),
  );
  if (trailer) contents.set(SLOT.trailer, trailer);
  for (const [slot, content] of contents) if (!(await directory.seals(slot, content))) return false;
  for (let slot = 1; slot <= directory.specialSlots; slot++) {
    if (directory.usesSlot(slot) && !contents.has(slot) && !BUNDLE_SLOTS.includes(slot))
      return false;
  }
  return directory.codeLimit === range.offset && directory.coversPagesOf(source);
}

/** The key signs the first directory, and lists the others in a property list among its attributes. */
async function listsAll({ signer }: Cms, alternates: CodeDirectory[]): Promise<boolean> {
  const signed = asText(new Uint8Array(signer.info.signedAttrs?.encodedValue ?? []));
  for (const directory of alternates) {
    const hash = await directory.cdHash();
    const bytes = Uint8Array.from({ length: CDHASH_BYTES }, (_, i) =>
      parseInt(hash.slice(2 * i, 2 * i + 2), 16),
    );
    if (!signed.includes(base64.encode(bytes))) return false;
  }
  return true;
}

async function judgeSigner(
  { bySlot }: Blobs,
  [first, ...alternates]: CodeDirectory[],
  roots: Root[],
): Promise<SignatureDetail> {
  const bytes = bySlot.get(SLOT.cms)?.subarray(BLOB_HEADER_BYTES);
  if (!bytes?.length)
    return first.isAdHoc
      ? unreadDetail('intact', { code: 'ad-hoc' })
      : unreadDetail('broken', { code: 'signature-damaged' });
  const cms = readCms(bytes);
  if (!cms) return unreadDetail('broken', { code: 'signature-damaged' });
  const judged = await judgeCms(cms, first.bytes, 'codeSigning', roots);
  const detail = { ...judged, nested: false, digestAlgorithm: null, digestMatches: null };
  return (await listsAll(cms, alternates))
    ? detail
    : brokenBy(detail, { code: 'signature-changed' });
}

const refused = (...why: Parameters<typeof unreadDetail>): CodeSignature => ({
  detail: unreadDetail(...why),
  directories: [],
});

async function check(code: SignedCode, roots: Root[]): Promise<CodeSignature> {
  const blobs = parseBlobs(await code.source.read(code.range.offset, code.range.size));
  const { bySlot, strayBytes } = blobs;
  const alternates = [...bySlot].filter(([slot]) => slot >= SLOT.firstAlternate && slot < SLOT.cms);
  if (alternates.length >= MAX_CODE_DIRECTORIES)
    return refused('broken', { code: 'signature-damaged' });
  const directories = [
    bySlot.get(SLOT.directory) ?? new Uint8Array(),
    ...alternates.map(([, bytes]) => bytes),
  ].map((bytes) => new CodeDirectory(bytes));
  let digestMatches = true;
  for (const directory of directories) digestMatches &&= await coversAll(directory, blobs, code);
  const { algorithm, identifier, team } = directories.at(-1)!;
  const detail = {
    ...(await judgeSigner(blobs, directories, roots)),
    digestAlgorithm: algorithm,
    digestMatches,
  };
  const fault: SignatureFault | undefined = !digestMatches
    ? { code: 'file-changed' }
    : strayBytes > 0
      ? { code: 'data-uncovered', bytes: strayBytes }
      : code.alteration;
  const granted = bySlot.get(SLOT.entitlements)?.subarray(BLOB_HEADER_BYTES);
  const entitlements = Object.entries((granted && parsePlist(granted)) ?? {}).flatMap(
    ([name, value]) => (value ? name : []),
  );
  return {
    detail: fault ? brokenBy(detail, fault) : detail,
    facts: {
      identifier,
      team,
      entitlements: entitlements.slice(0, MAX_ENTITLEMENTS),
      hasTicket: bySlot.has(SLOT.ticket),
    },
    directories,
  };
}

export async function checkCodeSignature(
  code: SignedCode,
  roots = appleRoots(),
): Promise<CodeSignature> {
  if (endOf(code.range) > code.source.size) return refused('broken', { code: 'file-truncated' });
  if (code.range.size > MAX_CODE_SIGNATURE_BYTES)
    return refused('unchecked', { code: 'signature-too-large' });
  const checked = await check(code, roots).catch(damageOnly);
  return checked instanceof DamageError
    ? refused('broken', { code: 'signature-damaged' })
    : checked;
}

/** The worst of a program's slices decides, since each Mac runs just one of them. Null is an unsigned slice. */
export function concludeApple(details: (SignatureDetail | null)[]): Signature {
  const signatures = details.filter((detail) => detail !== null);
  if (signatures.length === 0) return withoutSignatures('none', { code: 'unsigned' });
  const worst =
    signatures.find(({ status }) => status === 'broken') ??
    signatures.find(({ trusted }) => !trusted);
  const { status, fault, signer } = worst ?? signatures[0];
  const isUniform = details.every((detail) => detail?.signer?.subject === signer?.subject);
  return {
    status,
    trusted: !worst && isUniform,
    fault: fault ?? (isUniform ? null : { code: 'parts-differ' }),
    signerName: signer?.name ?? null,
    signatures,
    unsignedBytes: 0,
  };
}
