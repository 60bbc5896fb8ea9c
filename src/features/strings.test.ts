import { expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { findStrings } from './strings.ts';

const find = (bytes, query = {}) =>
  findStrings(memorySource(bytes), { text: '', kind: 'any', from: 0, ...query });

it('finds ASCII and UTF-16 strings once, also across a chunk boundary', async () => {
  const bytes = Buffer.alloc(2 ** 21 + 100, 1);
  bytes.write('four', 10);
  bytes.write('Hello, world', 2 ** 20 - 6);
  bytes.write('Wide words', 2 ** 21 - 7, 'utf16le');
  expect((await find(bytes)).strings).toEqual([
    { offset: 2 ** 20 - 6, size: 12, encoding: 'ascii', text: 'Hello, world', kinds: [] },
    { offset: 2 ** 21 - 7, size: 20, encoding: 'utf-16', text: 'Wide words', kinds: [] },
  ]);
  expect((await find(bytes, { text: 'WIDE' })).strings).toHaveLength(1);
});

it('goes on where it stopped', async () => {
  const bytes = Buffer.from(Array.from({ length: 1500 }, (_, i) => `string ${i}\x01`).join(''));
  const first = await find(bytes);
  const second = await find(bytes, { from: first.next });
  expect([first.strings.length, second.strings[0].text, second.next]).toEqual([
    1000,
    'string 1000',
    null,
  ]);
});

it.each([
  ['get https://example.org/a', ['url']],
  ['Ehttp://crl.example.org/root.crl0Z', ['url']],
  ['0www.example.org', ['url']],
  ['5HKEY_CURRENT_USER\\Console', ['registry']],
  ['http://192.0.2.7/x', ['url', 'address']],
  ['host 8.8.8.8 down', ['address']],
  ['1.1.1.1:443', ['address']],
  ['me@example.org', ['address']],
  ['Software\\Microsoft\\Windows\\CurrentVersion\\Run', ['registry']],
  ['HKLM\\SAM', ['registry']],
  ['version="10.0.0.0"', []],
  ['6.0.0.1', []],
  ['2.5.4.3', []],
  ['1.3.6.1.4.1.311.2.1.4', []],
  ['?name@Class@@QAEXXZ', []],
])('sees in %s: %j', async (text, kinds) => {
  expect((await find(Buffer.from(text))).strings[0].kinds).toEqual(kinds);
});
