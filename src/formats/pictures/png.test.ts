import { crc32, deflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { qrPng } from '../../samples/qr-picture.ts';
import { mailWith } from '../../testing/links.ts';
import { scanBytes } from '../../testing/scan-bytes.ts';

const ADDRESS = 'https://garden.invalid/';
const HEADER_END = 33;

function withChunk(type, data) {
  const [png, body] = [qrPng(ADDRESS, {}), Buffer.concat([Buffer.from(type), data])];
  const [length, checksum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  checksum.writeUInt32BE(crc32(body));
  return Buffer.concat([png.slice(0, HEADER_END), length, body, checksum, png.slice(HEADER_END)]);
}

const bomb = deflateSync(Buffer.alloc(20e6));

it('does not clear a mail whose picture holds far more data than its pixels need', async () => {
  const attachments = { 'a.png': withChunk('IDAT', bomb) };
  const [{ verdict }, ...inside] = await scanBytes('a.eml', mailWith('<p>Hello', { attachments }));
  expect(verdict.level).toBe('not-assessed');
  expect(JSON.stringify(inside)).toContain('"limit":"pixels"');
});

it('reads the code of a picture without its colour profile', async () => {
  const png = withChunk('iCCP', Buffer.concat([Buffer.from('a\0\0'), bomb]));
  const [{ indicators }] = await scanBytes('a.png', png);
  expect(indicators.map(({ value }) => value)).toContain(ADDRESS);
});
