import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defang } from './defang.ts';

test.each([
  ['https://stage.example.com/a.exe', 'hxxps://stage[.]example[.]com/a.exe'],
  ['It calls HTTP://A.INVALID, then stops.', 'It calls HXXP://A[.]INVALID, then stops.'],
  ['ftp://user:secret@files.museum/', 'fxp://user:secret[@]files[.]museum/'],
  ['wss://192.0.2.7:8443', 'wxs://192[.]0[.]2[.]7:8443'],
  ['Write to pay@mail.invalid.', 'Write to pay[@]mail[.]invalid.'],
  ['from stage.example.com or 192.0.2.7.', 'from stage[.]example[.]com or 192[.]0[.]2[.]7.'],
  ['\\\\files.museum\\share', '\\\\files[.]museum\\share'],
  ['https://пример.рф/', 'hxxps://пример[.]рф/'],
])('defangs %s', (text, defanged) => {
  expect(defang(text)).toBe(defanged);
});

test('leaves file names, namespaces and numbers as they are', () => {
  const text = 'Invoice.pdf.exe, run.js and setup.py use System.IO 4.0.0.0 in 1.5 MiB (T1055.012).';
  expect(defang(text)).toBe(text);
});

test('leaves no link, and changes nothing the second time', () => {
  const hasLink = (text) => /https?:\/\/|:\/\/[\w-]+\.[\w-]/i.test(text);
  fc.assert(
    fc.property(fc.webUrl(), (url) => {
      const once = defang(`See ${url} now`);
      return !hasLink(once) && defang(once) === once;
    }),
    { seed: 1 },
  );
});
