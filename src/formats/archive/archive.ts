// Archives and disk images.
import { magic, startsWith } from '../../bytes/bytes.ts';
import { fileTypeFromBuffer } from 'file-type/core';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { zipMembers } from './zip.ts';

export const archive: Format = {
  async recognise({ name, head }) {
    if (!startsWith(head, magic('PK'))) return null;
    const known = await fileTypeFromBuffer(head).catch(() => undefined);
    // Windows opens any ZIP container of that name as a folder, whatever its first member suggests.
    const isZip = known?.ext === 'zip' || (known && extensionOf(name) === 'zip');
    return isZip ? { format: 'zip', type: 'ZIP archive', role: 'archive' } : null;
  },
  read: async ({ source }, context) => ({
    findings: [{ code: 'container', severity: 'clear' }],
    parts: zipMembers(source, context),
  }),
};
