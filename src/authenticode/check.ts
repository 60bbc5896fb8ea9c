import type { ByteSource } from '../bytes/byte-source.ts';
import { formatSize } from '../common/format.ts';
import type { Directory } from '../formats/pe/headers.ts';
import type { PeLayout } from '../formats/pe/parse.ts';
import { sizeOf } from './asn1.ts';
import { FileDigests, signingFields } from './file-digests.ts';
import { doubtingSummary, judge } from './judge.ts';
import { MAX_ENVELOPE_BYTES } from './limits.ts';
import { pinnedRoots, type Root } from './roots.ts';
import type { Signature, SignatureDetail } from './signature.ts';
import { readTable, type Table } from './table.ts';

export interface SignatureCheck {
  /** Takes every chunk of the file, in order. */
  update(chunk: Uint8Array): void;
  finish(): Promise<Signature>;
}

function settled(status: Signature['status'], summary: string): SignatureCheck {
  return {
    update: () => undefined,
    finish: async () => ({ status, trusted: false, summary, signatures: [], unsignedBytes: 0 }),
  };
}

/** The digest skips the table wherever it lies, so it proves nothing unless the table comes last. */
function misplacementOf(layout: PeLayout, table: Directory, fileSize: number): string | null {
  const after = fileSize - table.address - table.size;
  if (after < 0) return 'the file has been cut short since it was signed';
  if (after > 0) return `the file goes on for ${formatSize(after)} after the signature`;
  const inHeaders = table.address < signingFields(layout).directory[1];
  return inHeaders ? 'the signature overlaps the headers' : null;
}

/** What hides in the table: stray parts, or more than certificates and time stamps could need. */
function unsignedBytesOf(
  { found, strayBytes }: Table,
  details: SignatureDetail[],
  size: number,
): number {
  const vouched = found.flatMap(({ signature }, i) =>
    details[i].trusted && typeof signature !== 'string' ? [signature.content] : [],
  );
  const envelope = size - sizeOf(vouched);
  return strayBytes || (vouched.length > 0 && envelope > MAX_ENVELOPE_BYTES ? envelope : 0);
}

function distrusted(detail: SignatureDetail, unsignedBytes: number): SignatureDetail {
  if (unsignedBytes === 0 || detail.status !== 'intact') return detail;
  const problem = `the file carries ${formatSize(unsignedBytes)} of data that the signature does not cover`;
  return { ...detail, trusted: false, summary: doubtingSummary(detail.signer?.name, problem) };
}

/** One broken signature breaks the file's; otherwise the best one speaks for it. */
function conclude(details: SignatureDetail[], unsignedBytes: number): Signature {
  const signatures = details.map((detail) => distrusted(detail, unsignedBytes));
  const { status, trusted, summary } =
    signatures.find((detail) => detail.status === 'broken') ??
    signatures.find((detail) => detail.trusted) ??
    signatures.find((detail) => detail.status === 'intact') ??
    signatures[0];
  return { status, trusted, summary, signatures, unsignedBytes };
}

/** Checks a PE file's Authenticode signatures, sharing the one streamed pass over the file. */
export async function beginSignatureCheck(
  source: ByteSource,
  layout: PeLayout,
  roots?: Root[],
): Promise<SignatureCheck> {
  const directory = layout.directories.certificate;
  if (!directory?.size) return settled('none', 'This file carries no digital signature.');
  // Also true of harmless uninstallers, which copy the header of a signed installer.
  if (directory.address >= source.size) {
    return settled('unchecked', 'The header points to a signature that the file does not hold.');
  }
  const table = await readTable(source, directory);
  const algorithms = table.found.flatMap(({ signature }) =>
    typeof signature === 'string' ? [] : (signature.fileDigest ?? []),
  );
  const digests = await FileDigests.begin(layout, directory, algorithms);
  return {
    update: (chunk) => digests.update(chunk),
    async finish() {
      const circumstances = {
        digests: digests.finish(),
        roots: roots ?? pinnedRoots(),
        misplacement: misplacementOf(layout, directory, source.size),
      };
      const details = await Promise.all(table.found.map((found) => judge(found, circumstances)));
      return conclude(details, unsignedBytesOf(table, details, directory.size));
    },
  };
}
