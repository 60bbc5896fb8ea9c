// Checks all of a PE file's signatures.
import type { ByteSource } from '../bytes/byte-source.ts';
import { formatSize } from '../common/format.ts';
import { concludeSignature, UNSIGNED, withoutSignatures } from './conclude.ts';
import {
  FileDigests,
  signingFields,
  type CertificateTable,
  type SignedHeaders,
} from './file-digests.ts';
import { pinnedRoots, type Root } from './roots.ts';
import type { Signature } from './signature.ts';
import { readTable } from './table.ts';

export interface SignatureCheck {
  /** Takes every chunk of the file, in order. */
  update(chunk: Uint8Array): void;
  finish(): Promise<Signature>;
}

interface SignedLayout extends SignedHeaders {
  directories: { certificate?: CertificateTable };
  hasInstallerHeader?: boolean;
}

function settled(status: Signature['status'], summary: string): SignatureCheck {
  return {
    update: () => undefined,
    finish: async () => withoutSignatures(status, summary),
  };
}

/** The digest skips the table wherever it lies, so it proves nothing unless the table comes last. */
function misplacementOf(
  layout: SignedLayout,
  table: CertificateTable,
  fileSize: number,
): string | null {
  const after = fileSize - table.address - table.size;
  if (after < 0) return 'the file has been cut short since it was signed';
  if (after > 0) return `the file goes on for ${formatSize(after)} after the signature`;
  const inHeaders = table.address < signingFields(layout).directory[1];
  return inHeaders ? 'the signature overlaps the headers' : null;
}

/** Checks a PE file's Authenticode signatures, sharing the one streamed pass over the file. */
export async function beginSignatureCheck(
  source: ByteSource,
  layout: SignedLayout,
  roots?: Root[],
): Promise<SignatureCheck> {
  const directory = layout.directories.certificate;
  if (!directory?.size || layout.hasInstallerHeader) return settled('none', UNSIGNED);
  if (directory.address >= source.size) {
    return settled('unchecked', 'The header points to a signature that the file does not hold.');
  }
  const table = await readTable(source, directory);
  const digests = await FileDigests.begin(layout, directory, table.fileDigests);
  return {
    update: (chunk) => digests.update(chunk),
    finish: () =>
      concludeSignature(table, {
        subject: 'program',
        digests: digests.finish(),
        roots: roots ?? pinnedRoots(),
        alteration: misplacementOf(layout, directory, source.size),
      }),
  };
}
