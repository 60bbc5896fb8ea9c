// The files and pictures that are stored in a OneNote section ([MS-ONESTORE]). Its pages are only searched for links and names.
import { hexToBytes } from '@noble/hashes/utils.js';
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, startsWith } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { MIB } from '../../common/sizes.ts';
import { childAt } from '../child.ts';
import type { Format, Part } from '../format.ts';
import { linksInText } from '../links/find.ts';
import { isText } from '../other/kinds.ts';
import { runsWhenOpened, extensionOf } from '../names.ts';

const SECTION = hexToBytes('e4525c7b8cd8a74daeb15378d02996d3');
/** Each stored file follows this mark, its length and twelve unused bytes. */
const STORED_FILE = asText(hexToBytes('e716e3bd65261145a4c48d4d0b7a9eac'));
const HEADER_BYTES = 36;
const MAX_SEARCHED_BYTES = 32 * MIB;
/** A whole value: its length ends in zeros, and so does its text. */
const WIDE_NAME =
  /(?<=[^\0]\0\0\0)(?:[\w ()-]\0)(?:[\w ().-]\0){0,99}\.\0(?:\w\0){2,3}(?=\0\0)(?<!c\0o\0m\0|o\0n\0e\0)/g;
const WIDE_TEXT = /(?:[ -~]\0){10,8192}/g;
const SCRIPT_NAME = /\.(?:bat|cmd|hta|jse?|vb[se]|wsf|ps1)$/i;

async function* marksIn(source: ByteSource): AsyncGenerator<number> {
  let [text, end] = ['', 0];
  for await (const chunk of chunksOf(source)) {
    text = text.slice(1 - STORED_FILE.length) + asText(chunk);
    end += chunk.length;
    for (let at = -1; (at = text.indexOf(STORED_FILE, at + 1)) >= 0;) yield end - text.length + at;
  }
}

/** The names of programs and scripts, which a page keeps in UTF-16 beside each attached file. */
function runnableNames(text: string): string[] {
  const names = Array.from(text.matchAll(WIDE_NAME), ([name]) => name.replaceAll('\0', ''));
  return [...new Set(names)].filter(runsWhenOpened);
}

/** Which name is which file's is not read. A script does not show its kind, so texts take a script's name. */
async function* storedFiles(source: ByteSource, scriptName?: string): AsyncGenerator<Part> {
  let count = 0;
  for await (const at of marksIn(source)) {
    const size = new Cursor(await source.read(at, HEADER_BYTES), STORED_FILE.length).uint64();
    const isScript =
      scriptName && isText(await source.read(at + HEADER_BYTES, Math.min(size, 512)));
    const name = `file ${++count}${isScript ? `.${extensionOf(scriptName)}` : ''}`;
    yield childAt(name, source, { offset: at + HEADER_BYTES, size });
  }
}

export const oneNote: Format = {
  recognise: ({ head }) =>
    startsWith(head, SECTION) ? { format: 'one', type: 'OneNote section', role: 'document' } : null,
  async read({ source }) {
    const text = asText(await source.read(0, MAX_SEARCHED_BYTES));
    const names = runnableNames(text);
    const wideTexts = Array.from(text.matchAll(WIDE_TEXT), ([run]) => run.replaceAll('\0', ''));
    return {
      findings: names
        .slice(0, 1)
        .map((name) => ({ code: 'document-program', noun: 'document', name, runsCode: false })),
      // A search can miss what a page shows, so the section is never cleared.
      gaps: [{ code: 'onenote-pages' }],
      links: linksInText(wideTexts.join('\n')),
      parts: storedFiles(
        source,
        names.find((name) => SCRIPT_NAME.test(name)),
      ),
    };
  },
};
