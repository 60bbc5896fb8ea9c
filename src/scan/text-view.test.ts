import { gzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { magic } from '../bytes/bytes.ts';
import { threadUnpacker } from '../cli/thread-unpacker.ts';
import { decodeSelection } from '../formats/script/decode-selection.ts';
import { buildPdf } from '../samples/documents.ts';
import { LINK_CARRIERS } from '../testing/links.ts';
import { readTextView } from './text-view.ts';

const viewOf = (name, content) =>
  readTextView(name, memorySource(typeof content === 'string' ? magic(content) : content), {
    passwords: [],
    unpacker: threadUnpacker,
  });
const previewOf = async (name, content) =>
  (await viewOf(name, content)).preview
    .map(({ text, host }) => (host ? `${text} [${host}]` : text))
    .join('');

it.each([
  ['link.eml', 'Sign in [a.invalid]'],
  ['link.html', 'Please sign in [a.invalid].'],
  ['link.docx', 'Sign in [a.invalid]'],
  ['link.ics', 'Review\nJoin https://a.invalid/b [a.invalid]'],
])('previews %s with its link’s real site', async (name, text) => {
  expect(await previewOf(name, LINK_CARRIERS[name]('https://a.invalid/b'))).toBe(text);
});

it('previews RTF, and a PDF whose font numbers its letters', async () => {
  expect(await previewOf('a.rtf', '{\\rtf1{\\fonttbl{\\f0 Arial;}}Gr\\u246?n\\par two}')).toBe(
    'Grön\ntwo',
  );
  const map =
    '1 beginbfchar <0001> <0048> endbfchar 1 beginbfrange <0002> <0003> <0069> endbfrange';
  const streams = ['BT /F 9 Tf <000100020003> Tj ET', map].map((text) => ['', magic(text)]);
  const pdf = buildPdf(
    '',
    streams,
    '/Contents 4 0 R /Resources << /Font << /F << /ToUnicode 5 0 R >> >> >>',
  );
  expect(await previewOf('a.pdf', pdf)).toBe('Hij');
});

it('lists code as written, and marks every flagged line but no comment', async () => {
  const written = ['# iex is no command here', 'iex $a', '', '\tiex "b"'];
  const [{ lines }] = (await viewOf('a.ps1', written.join('\r\n'))).listings;
  expect(lines.map(({ pieces }) => pieces.map(([, text]) => text).join(''))).toEqual(written);
  expect(lines.map(({ deeds }) => String(deeds))).toEqual(['', 'evaluate', '', 'evaluate']);
});

it('lists a flagged line however far down it is', async () => {
  const [{ lines, lineCount }] = (await viewOf('a.ps1', `${'$a = 1\n'.repeat(9000)}iex $a`))
    .listings;
  expect([lineCount, lines.at(-1).number]).toEqual([9001, 9001]);
  expect(lines.length).toBeLessThan(2000);
});

it.each([
  ['base64', `'${Buffer.from('Hello there', 'utf16le').toString('base64')}'`, ''],
  ['hex', '0x48,0x65 6c 6c 6f\n207468657265', ''],
  ['xor', 'hELLO\0THERE', ' '],
  ['inflate', gzipSync(magic('Hello there')), ''],
])('decodes a selection by %s', async (encoding, selection, key) => {
  expect(await (await decodeSelection(new Blob([selection]), encoding, key)).file.text()).toBe(
    'Hello there',
  );
});
