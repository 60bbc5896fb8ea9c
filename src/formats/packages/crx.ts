// Chrome's extensions: a zip behind a header with the signatures of its author and its store.
import { sliceOf } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { CONTAINER } from '../bundles/stock.ts';
import type { Format } from '../format.ts';
import { membersAs } from './layers.ts';

const MARK = magic('Cr24');

export const crx: Format = {
  recognise: ({ head }) =>
    startsWith(head, MARK) && head[5] === 0
      ? { format: 'crx', type: 'Browser extension', role: 'package' }
      : null,
  async read({ source, head }, context) {
    const header = new Cursor(head, MARK.length);
    // Version 2 has a key and a signature, and version 3 has one block for both.
    const [version, first] = [header.uint32(), header.uint32()];
    const size = first + (version === 2 ? header.uint32() : 0);
    const zip = sliceOf(source, { offset: header.offset + size, size: source.size });
    return { findings: [CONTAINER], package: {}, parts: membersAs(zip, ['zip'], context) };
  },
};
