// Programs and libraries for Linux, and for the other systems that use ELF.
import { magic, startsWith } from '../../bytes/bytes.ts';
import type { Format } from '../format.ts';
import { readNative } from '../native/program.ts';
import { parseHeader, readLayout } from './layout.ts';

const MARK = magic('\x7fELF');
const HEADER_BYTES = 64;

export const isElf = (head: Uint8Array): boolean =>
  head.length >= HEADER_BYTES && startsWith(head, MARK);

export const elf: Format = {
  recognise: ({ head }) =>
    isElf(head)
      ? {
          format: 'elf',
          type: `Linux program (ELF, ${parseHeader(head).processor})`,
          role: 'program',
        }
      : null,
  read: async ({ source, head }, context) =>
    readNative([await readLayout(source, parseHeader(head))], context),
};
