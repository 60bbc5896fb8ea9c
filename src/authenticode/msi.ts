// Checks the Authenticode signature of a Windows Installer package, which lies in one of its streams.
import type { ByteSource } from '../bytes/byte-source.ts';
import {
  entryNamed,
  readCompoundFile,
  type CompoundFile,
  type CompoundStream,
} from '../bytes/compound-file.ts';
import { DamageError } from '../bytes/damage.ts';
import { concludeSignature, withoutSignatures } from './conclude.ts';
import { readSignatures, type FoundSignatures } from './found.ts';
import { MAX_SIGNATURE_BYTES } from './limits.ts';
import { contentDigests, metadataMatches } from './msi-digests.ts';
import { pinnedRoots, type Root } from './roots.ts';
import type { Signature } from './signature.ts';

const SIGNATURE = '\x05DigitalSignature';
/** If present, a digest of the streams' names, sizes and times, which the signature then covers. */
const METADATA_DIGEST = '\x05MsiDigitalSignatureEx';

function streamNamed({ root }: CompoundFile, name: string): CompoundStream | undefined {
  const entry = entryNamed(root, name);
  return entry?.kind === 'stream' ? entry : undefined;
}

/** The digest covers only the streams that are listed, so a payload can be hidden outside them. */
async function countUncovered(
  source: ByteSource,
  { unlisted, end }: CompoundFile,
  signatures: FoundSignatures,
): Promise<void> {
  for (const { size } of unlisted) signatures.strayBytes += size;
  if (end >= source.size) return;
  signatures.addSlack(await source.read(end, MAX_SIGNATURE_BYTES), 0, source.size - end);
}

async function check(source: ByteSource, roots: Root[]): Promise<Signature> {
  const file = await readCompoundFile(source);
  const stream = streamNamed(file, SIGNATURE);
  if (!stream) return withoutSignatures('none', { code: 'unsigned' });
  const metadata = streamNamed(file, METADATA_DIGEST);
  const children = file.root.children.filter((entry) => entry !== stream && entry !== metadata);
  const signed = { ...file.root, children };
  try {
    const signatures = await readSignatures(stream.open());
    await countUncovered(source, file, signatures);
    const isMetadataChanged = metadata && !(await metadataMatches(signed, metadata));
    return await concludeSignature(signatures, {
      subject: 'MSI',
      digests: await contentDigests(signed, metadata, signatures.fileDigests),
      roots,
      alteration: isMetadataChanged ? { code: 'parts-changed' } : null,
    });
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return withoutSignatures('broken', { code: 'signed-file-damaged' });
  }
}

export function checkMsiSignature(source: ByteSource, roots = pinnedRoots()): Promise<Signature> {
  return check(source, roots).catch((error) => {
    if (!(error instanceof DamageError)) throw error;
    return withoutSignatures('unchecked', { code: 'file-damaged' });
  });
}
