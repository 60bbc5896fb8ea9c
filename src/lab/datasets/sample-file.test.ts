import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { InputError } from '../../common/errors.ts';
import { ascii, concat } from '../../samples/writer/build-pe.ts';
import { readHexDump } from './hex-dump.ts';
import { openSampleFile } from './sample-file.ts';

async function bytesOf(file) {
  const { bytes } = await openSampleFile(memorySource(file));
  return [...(await bytes.read(0, bytes.size))];
}

const onlyInputErrors = (file) =>
  bytesOf(file).then(
    () => true,
    (error) => error instanceof InputError,
  );

const mutated = (file) =>
  fc
    .tuple(fc.array(fc.tuple(fc.nat(file.length - 1), fc.nat(255)), { maxLength: 3 }), fc.nat(9))
    .map(([edits, cut]) =>
      edits
        .reduce((bytes, [at, value]) => bytes.with(at, value), file)
        .slice(0, file.length - (cut > 6 ? cut * 3 : 0)),
    );

describe('a hex dump', () => {
  const DUMP = '00401000 56 8D ?? FF\r\n00401010 0A ?? \r\n';

  it.each([DUMP, `\ufeff\n${DUMP.toLowerCase().replaceAll(' ', '\t').trim()}`])(
    'gives its bytes, with 0 for the unreadable ones',
    async (text) => expect(await bytesOf(ascii(text))).toEqual([0x56, 0x8d, 0, 0xff, 0x0a, 0]),
  );

  it('gives back any bytes', () => {
    const dump = (bytes) =>
      Buffer.from(bytes)
        .toString('hex')
        .replace(/../g, ' $&')
        .replace(/.{1,48}/g, '00401000$&\n');
    fc.assert(
      fc.property(fc.uint8Array({ minLength: 1, size: 'medium' }), (bytes) => {
        expect(readHexDump(ascii(dump(bytes)))).toEqual(bytes);
      }),
      { seed: 1 },
    );
  });

  it.each([
    '0040 56',
    '00401020 5',
    '00401020 5?',
    '00401020 GG',
    '00401020 5678',
    '???????? 00',
    `00401020${' 00'.repeat(17)}`,
  ])('is refused by line for %s', (line) =>
    expect(bytesOf(ascii(DUMP + line))).rejects.toThrow('Line 3'),
  );

  it('is refused if nothing in it is known', () =>
    expect(bytesOf(ascii('00401000 ?? ??\n'))).rejects.toThrow('no readable byte'));

  it('fails with a message however it is damaged', () =>
    fc.assert(fc.asyncProperty(mutated(ascii(DUMP)), onlyInputErrors), { seed: 1, numRuns: 500 }));
});

describe('a PNG', () => {
  const plain = encode({
    width: 4,
    height: 2,
    channels: 1,
    data: Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8),
  });
  const [header, pixels, end] = [plain.slice(0, 33), plain.slice(33, -12), plain.slice(-12)];
  const chunk = (name, data) => {
    const length = Buffer.alloc(4);
    length.writeUint32BE(data.length);
    return concat(length, ascii(name), data, new Uint8Array(4));
  };
  const zeros = (count) => deflateSync(new Uint8Array(count));

  it.each([
    ['contains more data than', [header, chunk('IDAT', zeros(1e7)), end]],
    ['damaged', [header, chunk('IDAT', zeros(5)), end]],
    ['damaged', [header, header.slice(8).with(8, 0x7f), pixels, end]],
    ['rows', [header.with(21, 0x20), pixels, end]],
  ])('is refused: %s', (cause, parts) => expect(bytesOf(concat(...parts))).rejects.toThrow(cause));

  it('is read without unpacking its colour profile', async () => {
    const profile = chunk('iCCP', ascii('name\0\0not deflated'));
    expect(await bytesOf(concat(header, profile, pixels, end))).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  it('is read when interlaced', async () => {
    // Adam7 takes a 2 x 2 picture in three passes, each row after a filter byte.
    const passes = chunk('IDAT', deflateSync(Uint8Array.of(0, 1, 0, 2, 0, 3, 4)));
    const interlaced = header.with(19, 2).with(28, 1);
    expect(await bytesOf(concat(interlaced, passes, end))).toEqual([1, 2, 3, 4]);
  });

  it('fails with a message however it is damaged', () =>
    fc.assert(fc.asyncProperty(mutated(plain), onlyInputErrors), { seed: 1, numRuns: 500 }));
});

it('refuses an oversized sample without reading it', async () => {
  const huge = { size: 2 ** 30, read: async (_, length) => ascii('MZ'.padEnd(length)) };
  await expect(openSampleFile(huge)).rejects.toThrow('larger than 128');
});

describe('a sample of any kind', () => {
  const grey = (data, channels = 1) =>
    encode({ width: 4, height: data.length / 4 / channels, channels, data: Uint8Array.from(data) });

  it('drops the padding of the last row, and no zeros before that row', async () => {
    expect(await bytesOf(grey([1, 2, 3, 4, 0, 5, 0, 0]))).toEqual([1, 2, 3, 4, 0, 5]);
    expect(await bytesOf(grey([1, 2, 0, 0, 0, 0, 0, 0]))).toEqual([1, 2, 0, 0]);
  });

  it('reads a grey picture that was saved as colour or with a palette', async () => {
    const rgba = [9, 8, 7, 6].flatMap((level) => [level, level, level, 255]);
    expect(await bytesOf(grey(rgba, 4))).toEqual([9, 8, 7, 6]);
    const palette = [9, 8, 7, 6].map((level) => [level, level, level]);
    const data = Uint8Array.of(3, 2, 1, 0);
    const indexed = encode({ width: 4, height: 1, channels: 1, data, palette });
    expect(await bytesOf(indexed)).toEqual([6, 7, 8, 9]);
  });

  it('leaves a program as it is', async () => {
    expect(await bytesOf(Uint8Array.of(0x4d, 0x5a, 0))).toEqual([0x4d, 0x5a, 0]);
  });

  it.each([
    ['not a program, a PNG, a JPEG or a hex dump', new Uint8Array()],
    [
      'not a program, a PNG, a JPEG or a hex dump',
      new TextEncoder().encode('Notes on these samples, in words.'),
    ],
    ['a colour picture', grey([...Array(12).keys()], 3)],
    ['PNG is damaged', grey([1, 2, 3, 4]).slice(0, 40)],
    ['picture is larger than', grey([1, 2, 3, 4]).with(16, 0x7f)],
  ])('refuses %s', async (cause, file) => {
    await expect(bytesOf(file)).rejects.toThrow(cause);
  });
});

describe('a JPEG', () => {
  const ramp = Array.from({ length: 16 * 16 }, (_, i) => 10 * (i % 16));
  const jpegOf = (pixel) =>
    new Uint8Array(encodeJpeg({ width: 16, height: 16, data: ramp.flatMap(pixel) }, 100).data);
  const grey = jpegOf((level) => [level, level, level, 255]);

  it('gives its grey levels', async () => {
    const { grid } = await openSampleFile(memorySource(grey));
    expect([...grid.levels]).toEqual(ramp.map((level) => expect.closeTo(level, -0.7)));
  });

  it('is refused if it is in colour, cut short or huge', async () => {
    await expect(bytesOf(jpegOf((level) => [level, 0, 0, 255]))).rejects.toThrow('colour');
    await expect(bytesOf(grey.subarray(0, -20))).rejects.toThrow('JPEG is damaged');
    const sizeAt = Buffer.from(grey).indexOf(Buffer.of(0xff, 0xc0)) + 5;
    const huge = grey.slice().fill(0x7f, sizeAt, sizeAt + 4);
    await expect(bytesOf(huge)).rejects.toThrow('16 million pixels');
  });

  it('fails with a message however it is damaged', () =>
    fc.assert(fc.asyncProperty(mutated(grey), onlyInputErrors), { seed: 1, numRuns: 300 }));
});
