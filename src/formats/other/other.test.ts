import { expect, it } from 'vitest';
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
