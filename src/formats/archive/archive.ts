// Archives and disk images.
import { sum } from 'd3-array';
import { readAppSignature } from '../apple/app.ts';
import { readImageSignature } from '../apple/disk-image.ts';
import type { Facts } from '../finding.ts';
import type { Format, Identity, Reading } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isVolumeName, kindByName, kindOf } from './kinds.ts';
import { OPENING_BYTES } from './limits.ts';
import { filesOf, nameOf } from './listed.ts';
import { partsOf } from './members.ts';
import { openArchive, type Archive } from './open.ts';
import { packageKindOf } from '../packages/kinds.ts';
import { UNNAMED } from './seven-zip/listing.ts';

const MAX_COMMENT_LENGTH = 500;
const VOLUME: Identity = { format: 'volume', type: 'Part of a split archive', role: 'archive' };

export function archiveFacts(archive: Archive): Facts {
  const files = filesOf(archive);
  const { Type: type = '' } = archive.properties;
  return {
    archive: {
      files: files.length,
      bytes: files.some(({ size }) => size === null) ? null : sum(files, ({ size }) => size),
      encrypted: files.filter(({ isEncrypted }) => isEncrypted).length,
      // For a disk image, 7-Zip's comment is its own account of the volume.
      comment: /^(zip|rar)/i.test(type) ? archive.comment.slice(0, MAX_COMMENT_LENGTH) : '',
    },
  };
}

/** As unpackers name it: x.exe.gz holds x.exe, and x.tgz holds x.tar. */
function streamName(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const stem = name.slice(0, Math.max(0, name.lastIndexOf('.'))) || 'content';
  return /^t(gz|xz|zst|bz2?)$/.test(extensionOf(name)) ? `${stem}.tar` : stem;
}

function describePackage(
  name: string,
  archive: Archive,
): Pick<Reading, 'identity' | 'gaps' | 'package'> {
  const { Type: kind = '' } = archive.properties;
  const found =
    /^(zip|tar|Dmg)$/.test(kind) &&
    packageKindOf(name, archive.members.map(nameOf), kind === 'zip');
  if (!found) return {};
  const { format, type, role, plan } = found;
  // The system opens any zip of that name as a folder, and an image as a disk.
  const isFolder = extensionOf(name) === 'zip' || kind === 'Dmg';
  return {
    identity: isFolder ? undefined : { format, type, role },
    package: plan,
    gaps: plan ? [] : [{ code: 'unsupported', type }],
  };
}

export const archive: Format = {
  async recognise(file) {
    const kind = await kindOf(file);
    if (kind) return { format: kind.format, type: kind.type, role: 'archive' };
    return isVolumeName(file.name) ? VOLUME : null;
  },

  async read(file, context) {
    const { name, source } = file;
    const kind = await kindOf(file);
    const gaps: Reading['gaps'] = isVolumeName(name) ? [{ code: 'split-archive' }] : [];
    if (!kind) return { gaps };

    const refusal = context.budget.admit(OPENING_BYTES);
    if (refusal) return { gaps: [...gaps, refusal] };
    const opened = await openArchive(source, kind.readAs, context);
    const isOpen = typeof opened !== 'string';
    const rename = (path: string): string => (path === UNNAMED ? streamName(name) : path);
    const described = isOpen ? describePackage(name, opened) : {};
    const parts = partsOf(source, kind.readAs, opened, context, {
      rename,
      only: context.onlyChild,
      hasLinks: described.package?.hasLinks || kind.format === 'dmg',
    });
    const image = kind.format === 'dmg' ? await readImageSignature(source) : {};
    if (!isOpen) return { ...image, gaps, parts };
    const app = described.package ? await readAppSignature(opened, context) : {};
    // An image's own signature covers the app too, and anything beside it.
    const isImageBetter =
      image.signature &&
      (image.signature.trusted || image.signature.status === 'broken' || !app.signature);
    const { signature, facts } = isImageBetter && app.signature?.status !== 'broken' ? image : app;
    return {
      ...described,
      signature,
      facts: { ...facts, ...archiveFacts(opened) },
      findings: [{ code: 'container' }],
      gaps: [...gaps, ...(described.gaps ?? [])],
      childCount: filesOf(opened).length,
      parts,
    };
  },
};

/** Windows opens it by its name, whatever other format its first bytes pose as. */
export const namedArchive: Format = {
  ...archive,
  recognise: async (file) => ((await kindByName(file)) ? archive.recognise(file) : null),
};
