// Compiled Python. Its logic is not judged, so it is never cleared; its strings meet the rules.
import { asText } from '../../bytes/bytes.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { hiddenFiles } from '../other/other.ts';
import { withoutFraming } from './framing.ts';

/** A .pyc file's first bytes: the number of its Python's format, flags, a time and a size. */
export function pycHeader(formatNumber: Uint8Array, [major, minor]: number[]): Uint8Array {
  const header = new Uint8Array(major < 3 ? 8 : minor < 7 ? 12 : 16);
  header.set([...formatNumber.subarray(0, 2), 0x0d, 0x0a]);
  return header;
}

export const pythonBytecode: Format = {
  recognise: ({ name, head }) =>
    /^py[co]$/.test(extensionOf(name)) && asText(head.subarray(2, 4)) === '\r\n'
      ? { format: 'pyc', type: 'Compiled Python', role: 'script' }
      : null,
  read: async (file) => ({
    findings: [{ code: 'python-bytecode' }],
    searched: await withoutFraming(file.source),
    parts: hiddenFiles(file),
  }),
};
