import { expect, it } from 'vitest';
import { magic } from '../../bytes/bytes.ts';
import { plainZip } from '../../testing/archives.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

it.each([
  ['help.rdp', 'full address:s:desk.invalid'],
  ['sheet.slk', 'ID;P'],
  ['papers.library-ms', '<libraryDescription/>'],
  ['viewer.jnlp', '<jnlp/>'],
  ['install', '#!/bin/sh\necho hello'],
])('does not take %s for a text that starts nothing', async (name, text) => {
  const [{ verdict }] = await scanBytes(name, new TextEncoder().encode(text));
  expect(verdict.basis).toBe('unsupported');
});

it.each([
  ['.DS_Store', '\0\0\0\x01Bud1\0\0', 'no-signs'],
  ['smime.p7s', '0\x82\x05\x87\x06\x09*\x86H\x86\xf7\r\x01\x07\x02\xa0', 'no-signs'],
  ['.DS_Store', '\0\0\0\x01Else\0\0', 'not-assessed'],
])('knows whether %s is what its name says', async (name, start, level) => {
  const [{ verdict }] = await scanBytes('a.zip', plainZip({ [name]: magic(start) }));
  expect(verdict.level).toBe(level);
});
