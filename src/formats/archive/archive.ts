// Archives and disk images.
import { sum } from 'd3-array';
import type { Facts } from '../finding.ts';
import type { Format, Identity, Reading } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isVolumeName, kindByName, kindOf } from './kinds.ts';
import { OPENING_BYTES } from './limits.ts';
import { countChildren, filesOf, nameOf } from './listed.ts';
import { partsOf } from './members.ts';
import { openArchive, type Archive } from './open.ts';
import { packageOf } from './packages.ts';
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

function describePackage(name: string, archive: Archive): Pick<Reading, 'identity' | 'gaps'> {
  const found = archive.properties.Type === 'zip' && packageOf(archive.members.map(nameOf));
  if (!found) return {};
  const { isUnread, ...identity } = found;
  const gaps: Reading['gaps'] = isUnread ? [{ code: 'unsupported', type: identity.type }] : [];
  // Windows opens any zip of that name as a folder.
  return extensionOf(name) === 'zip' ? { gaps } : { identity, gaps };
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
    const parts = partsOf(source, kind.readAs, opened, context, {
      rename,
      only: context.onlyChild,
    });
    if (!isOpen) return { gaps, parts };
    const described = describePackage(name, opened);
    return {
      identity: described.identity,
      facts: archiveFacts(opened),
      findings: [{ code: 'container' }],
      gaps: [...gaps, ...(described.gaps ?? [])],
      childCount: countChildren(opened),
      parts,
    };
  },
};

/** Windows opens it by its name, whatever other format its first bytes pose as. */
export const namedArchive: Format = {
  ...archive,
  recognise: async (file) => ((await kindByName(file)) ? archive.recognise(file) : null),
};
