// The files and pictures that are stored in a OneNote section ([MS-ONESTORE]). Its pages are not read.
import { hexToBytes } from '@noble/hashes/utils.js';
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, startsWith } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { childAt } from '../child.ts';
import type { Format, Part } from '../format.ts';

const SECTION = hexToBytes('e4525c7b8cd8a74daeb15378d02996d3');
/** Each stored file follows this mark, its length and twelve unused bytes. */
const STORED_FILE = asText(hexToBytes('e716e3bd65261145a4c48d4d0b7a9eac'));
const HEADER_BYTES = 36;

async function* marksIn(source: ByteSource): AsyncGenerator<number> {
  let [text, end] = ['', 0];
  for await (const chunk of chunksOf(source)) {
    text = text.slice(1 - STORED_FILE.length) + asText(chunk);
    end += chunk.length;
    for (let at = -1; (at = text.indexOf(STORED_FILE, at + 1)) >= 0;) yield end - text.length + at;
  }
}

async function* storedFiles(source: ByteSource): AsyncGenerator<Part> {
  let count = 0;
  for await (const at of marksIn(source)) {
    const size = new Cursor(await source.read(at, HEADER_BYTES), STORED_FILE.length).uint64();
    yield childAt(`file ${++count}`, source, { offset: at + HEADER_BYTES, size });
  }
}

export const oneNote: Format = {
  recognise: ({ head }) =>
    startsWith(head, SECTION) ? { format: 'one', type: 'OneNote section', role: 'document' } : null,
  // The files' names and the links lie in the pages, so it is never cleared.
  read: async ({ source }) => ({ gaps: [{ code: 'onenote-pages' }], parts: storedFiles(source) }),
};
