// Several sources read as one, with no copy until a read spans two of them.
import { bisectRight } from 'd3-array';
import type { ByteSource } from '../../bytes/byte-source.ts';

export function joinedSource(pieces: ByteSource[]): ByteSource {
  let size = 0;
  const ends = pieces.map((piece) => (size += piece.size));
  return {
    size,
    async read(offset, length) {
      const end = Math.min(size, offset + length);
      const readPiece = (i: number, from: number): Promise<Uint8Array> =>
        pieces[i].read(from - (ends[i] - pieces[i].size), Math.min(end, ends[i]) - from);
      if (end <= offset) return new Uint8Array();
      let i = bisectRight(ends, offset);
      if (end <= ends[i]) return readPiece(i, offset);
      const bytes = new Uint8Array(end - offset);
      for (let from = offset; from < end; from = ends[i++]) {
        bytes.set(await readPiece(i, from), from - offset);
      }
      return bytes;
    },
  };
}
