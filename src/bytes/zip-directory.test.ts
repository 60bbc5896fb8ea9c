import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/index-native.js';
import { expect, it } from 'vitest';
import { memorySource } from './byte-source.ts';
import { asText, magic } from './bytes.ts';
import { findZipEnd, followsDirectory, zipEntriesIn } from './zip-directory.ts';

it.each([false, true])('reads a directory as zip.js does, with Zip64: %s', async (zip64) => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { zip64, useWebWorkers: false });
  for (const name of ['a.txt', 'sub/b.txt'])
    await writer.add(name, new Uint8ArrayReader(magic(name.repeat(99))));
  const zip = await writer.close(magic('A comment.'));
  const end = await findZipEnd(memorySource(zip));
  expect([followsDirectory(end), end.count, end.zip64At !== undefined]).toEqual([true, 2, zip64]);
  const { offset, size } = end.directory;
  const entries = [...zipEntriesIn(zip.subarray(offset, offset + size))];
  expect(entries.map((it) => [asText(it.rawName), it.offset, it.packedSize, it.size])).toEqual(
    (await new ZipReader(new Uint8ArrayReader(zip)).getEntries()).map((it) => [
      it.filename,
      it.offset,
      it.compressedSize,
      it.uncompressedSize,
    ]),
  );
});
