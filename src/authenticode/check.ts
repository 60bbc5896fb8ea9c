// Checks all of a PE file's signatures.
import type { ByteSource } from '../bytes/byte-source.ts';
import { concludeSignature, withoutSignatures } from './conclude.ts';
import {
  FileDigests,
  signingFields,
  type CertificateTable,
  type SignedHeaders,
} from './file-digests.ts';
import { pinnedRoots, type Root } from './roots.ts';
import type { Signature, SignatureFault } from './signature.ts';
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

function nothingToCheck(status: Signature['status'], fault: SignatureFault): SignatureCheck {
  return { update: () => undefined, finish: async () => withoutSignatures(status, fault) };
}

/** The digest skips the table wherever it lies, so it proves nothing unless the table comes last. */
function misplacementOf(
  layout: SignedLayout,
  table: CertificateTable,
  fileSize: number,
): SignatureFault | null {
  const after = fileSize - table.address - table.size;
  if (after < 0) return { code: 'file-truncated' };
  if (after > 0) return { code: 'data-appended', bytes: after };
  const inHeaders = table.address < signingFields(layout).directory[1];
  return inHeaders ? { code: 'overlaps-headers' } : null;
}

/** Checks a PE file's Authenticode signatures, sharing the one streamed pass over the file. */
export async function beginSignatureCheck(
  source: ByteSource,
  layout: SignedLayout,
  roots?: Root[],
): Promise<SignatureCheck> {
  const directory = layout.directories.certificate;
  if (!directory?.size || layout.hasInstallerHeader) {
    return nothingToCheck('none', { code: 'unsigned' });
  }
  if (directory.address >= source.size) {
    return nothingToCheck('unchecked', { code: 'signature-missing' });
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
