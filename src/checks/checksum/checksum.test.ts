import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { describeChecksum } from '../../verdict/wording/checksums.ts';
import { compareChecksum } from './checksum.ts';

const hash = (algorithm, text = 'abc', encoding = 'hex') =>
  createHash(algorithm).update(text).digest(encoding);
const file = { name: 'My Setup.exe', md5: hash('md5'), sha1: hash('sha1'), sha256: hash('sha256') };
const other = hash('sha256', 'other');
const statusOf = (text) => compareChecksum(text, file).status;

it.each([
  file.sha256,
  file.sha1,
  file.md5,
  `  ${file.sha256.toUpperCase()}\r\n`,
  `sha256:${file.sha256}`,
  `0x${file.md5}`,
  `SHA-256: "${file.sha256}".`,
  `${file.sha256} *setup.exe`,
  `SHA256 (My Setup.exe) = ${file.sha256}`,
  `Algorithm Hash Path\n--------- ---- ----\nSHA256 ${file.sha256.toUpperCase()} C:\\My Setup.exe`,
  `SHA256 hash of My Setup.exe:\n${file.sha256.match(/../g).join(' ')}\nCertUtil: done`,
  file.sha1.match(/../g).join(':'),
  file.sha256.match(/../g).join('-'),
  file.sha256.match(/.{8}/g).join(' '),
  `${file.sha256.slice(0, 30)}\u200b${file.sha256.slice(30)}`,
  `${file.sha256.slice(0, 32)}\n${file.sha256.slice(32)}`,
  `sha256-${hash('sha256', 'abc', 'base64')}`,
  hash('md5', 'abc', 'base64'),
  `${other}  a.zip\n${file.sha256}  renamed.exe`,
  `SHA512: ${hash('sha512')}\nSHA256: ${file.sha256}`,
  `MD5: ${file.md5}\nCommit: ${hash('sha1', 'other')}`,
  `${file.sha256}\nMy Setup.exe\n${other}\nold.exe`,
])('matches %j', (text) => expect(statusOf(text)).toBe('match'));

it.each([
  other,
  hash('md5', 'other'),
  `MD5: ${file.md5}\nSHA256: ${other}`,
  `${other}  my setup.exe\n${file.sha256}  older.exe`,
  `MD5 (My Setup.exe) = ${file.md5}\nSHA256: ${other}`,
  `old.exe\nSHA256: ${file.sha256}\nMy Setup.exe\nSHA256: ${other}`,
])('finds a mismatch in %j', (text) => expect(statusOf(text)).toBe('mismatch'));

it.each([
  ['hello', /no complete checksum/],
  [file.sha256.slice(0, 63), /cut off/],
  [file.sha256.slice(0, 40), /cut off/],
  [hash('sha512'), /SHA-512/],
  [hash('sha512').replace(/.{64}/, '$&\n'), /SHA-512/],
  [`SHA3-256: ${hash('sha3-256')}`, /SHA3-256/],
  ['0'.repeat(200_000), /too long/],
])('raises no false alarm on case %#', (text, message) => {
  const result = compareChecksum(text, file);
  expect([result.status, describeChecksum(result)]).toEqual([
    'unusable',
    expect.stringMatching(message),
  ]);
});

it('finds its line in a list after the browser has numbered the download', () => {
  const list = `${file.sha256}  old.exe\n${other}  setup.exe`;
  expect(compareChecksum(list, { ...file, name: 'setup (1).exe' }).status).toBe('mismatch');
});
