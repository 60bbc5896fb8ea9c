import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Phrases, TextSearch } from './search.ts';

const TEXTS = ['planted phrase', 'a\\second.one', 'onlyletters', 'seven 7'];
const PHRASES = new Phrases(TEXTS);
const URL = 'https://stage.invalid/a.bin';
const BLOCK_BYTES = 256 * 1024;

const ascii = (text) => Buffer.from(text, 'latin1');
const wide = (text) => Buffer.from(text, 'utf16le');
const xor = (bytes, key) => bytes.map((byte) => byte ^ key);
const xorCharacters = (text, key) => wide(xor(ascii(text), key).toString('latin1'));

/** Each takes a text and a key. Node's own encoders are the reference. */
const FORMS = [
  ['ascii', ascii],
  ['utf-16', wide],
  ['base64', (text) => ascii(ascii(text).toString('base64'))],
  ['base64', (text) => ascii(wide(text).toString('base64'))],
  ['base64', (text) => wide(wide(text).toString('base64'))],
  ['xor', (text, key) => xor(ascii(text), key)],
  ['xor', (text, key) => xor(wide(text), key)],
  ['xor', xorCharacters],
] as const;

function search(bytes, chunkBytes = bytes.length) {
  const scan = new TextSearch(PHRASES);
  for (let at = 0; at < bytes.length; at += chunkBytes) {
    scan.update(bytes.subarray(at, at + chunkBytes));
  }
  return scan.finish();
}

const planted = (bytes, at) => Buffer.concat([Buffer.alloc(at), bytes, Buffer.alloc(4)]);

test('finds a phrase and a URL in every form, at any place, however the file is cut', () => {
  const places = fc.oneof(
    fc.nat(9000),
    fc.nat(2500).map((n) => BLOCK_BYTES - n),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...FORMS),
      fc.mixedCase(fc.constantFrom(...TEXTS.slice(0, 2))),
      fc.integer({ min: 1, max: 255 }),
      places,
      fc.constantFrom(5000, 65_537, 2 ** 22),
      ([encoding, encode], phrase, key, at, chunkBytes) => {
        const text = `Before ${phrase} ${URL}`;
        const found = search(planted(encode(`${text} .`, key), at), chunkBytes);
        const quotes = [...found.plain.values(), ...found.hidden.values()];
        expect(quotes).toMatchObject([{ encoding, text: expect.stringContaining(phrase) }]);
        expect(quotes[0].offset).toBeGreaterThanOrEqual(at - 4);
        expect(quotes[0].offset).toBeLessThan(at + 40);
        expect(found.indicators).toMatchObject([{ kind: 'url', text: URL, encoding }]);
      },
    ),
    { seed: 1, numRuns: 600 },
  );
});

test('finds the shortest phrase at every alignment, between bytes that are no text', () => {
  for (let at = 0; at < 16; at++) {
    for (const encode of [ascii, wide]) {
      const bytes = Buffer.concat([Buffer.alloc(at, 0x91), encode('seven 7')]);
      for (const whole of [bytes, Buffer.concat([bytes, Buffer.alloc(9, 0x92)])]) {
        expect(search(whole).plain.get(3)).toMatchObject({ text: 'seven 7', offset: at });
      }
    }
  }
});

test('gives the exact place, size and key', () => {
  const { hidden } = search(planted(xor(ascii('OnlyLetters'), 0xa5), 1001));
  expect([...hidden]).toEqual([
    [2, { text: 'OnlyLetters', offset: 1001, size: 11, encoding: 'xor', key: 0xa5 }],
  ]);
});

test('agrees with a plain search, on texts that nearly hold the phrases', () => {
  const pieces = fc.constantFrom('planted', ' phrase', 'seven', ' 7', 'only', 'LETTERS', '\0', 's');
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: 'max' }), (parts) => {
      const text = parts.join('');
      const expected = TEXTS.flatMap((one, i) => (text.toLowerCase().includes(one) ? i : []));
      expect([...search(ascii(text)).plain.keys()].sort()).toEqual(expected);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('finds a whole URL far into a long line, and across windows of one long base 64 word', () => {
  for (let shift = 0; shift < 9000; shift += 1500) {
    const text = `${'var a=b.c;'.repeat(19_000)}${' '.repeat(shift)}"${URL}"${';x=1'.repeat(20_000)}`;
    for (const bytes of [ascii(text), ascii(ascii(text).toString('base64'))]) {
      expect(search(bytes).indicators.map(({ text }) => text)).toEqual([URL]);
    }
  }
});

test('a flood of plain addresses does not crowd out a hidden one', () => {
  const flood = Array.from({ length: 500 }, (_, i) => `http://a.invalid/${i}\0`).join('');
  const { indicators } = search(Buffer.concat([ascii(flood), planted(xor(ascii(URL), 0x81), 8)]));
  expect(indicators.at(-1)).toMatchObject({ text: URL, key: 0x81 });
});
