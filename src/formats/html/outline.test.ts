import { expect, it } from 'vitest';
import { ascii } from '../../samples/writer/build-pe.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const FORM = '<form action="https://collect.invalid/"><input type="password"></form>';
const after = async (tags) => (await scanBytes('a.html', ascii(`<html>${tags}${FORM}`)))[0];

it('reads on behind any number of unclosed formatting tags', async () => {
  expect(await after('<font>'.repeat(10_000))).toMatchObject({
    verdict: { basis: 'page-takes-password' },
    gaps: [],
  });
});

it('stops with a gap where other tags nest too deeply', async () => {
  expect((await after('<div>'.repeat(10_000))).gaps).toMatchObject([
    { code: 'limit', limit: 'depth' },
  ]);
});
