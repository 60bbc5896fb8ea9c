import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../bytes/byte-source.ts';
import { viewOf } from '../../bytes/bytes.ts';
import { parseLayout } from '../../formats/pe/parse.ts';
import { buildSamples } from '../../samples/samples.ts';
import { ascii, buildPe, concat } from '../../samples/writer/build-pe.ts';
import { HOSTILE_FILES } from '../../testing/hostile-files.ts';
import { featuresDiffer, wholeFileFeaturesOf } from '../../testing/whole-file-features.ts';
import { WHOLE_FILE_PROGRAMS } from '../../testing/whole-file-programs.ts';
import reference from './extract.reference.json';
import { FEATURE_COUNT } from './layout.ts';

const CHECKSUM_OFFSET = 0x80 + 88;
const everything = WHOLE_FILE_PROGRAMS['everything, 64-bit'];

describe("against the authors' extractor", () => {
  it.each(Object.keys(WHOLE_FILE_PROGRAMS))('%s', async (name) => {
    const { first, nonzero } = reference[name];
    const theirs = new Array(FEATURE_COUNT).fill(0);
    for (const [, index, value] of nonzero.matchAll(/(\S+) (\S+)/g)) theirs[index] = Number(value);
    const { vector } = await wholeFileFeaturesOf(WHOLE_FILE_PROGRAMS[name]());
    const differences = theirs.flatMap((value, i) =>
      i >= first && featuresDiffer(vector[i], value) ? [`${i}: ${vector[i]}, not ${value}`] : [],
    );
    expect(differences).toEqual([]);
  });
});

it('gives the same features wherever the chunks are cut', async () => {
  for (const bytes of [everything(), WHOLE_FILE_PROGRAMS['signed twice']()]) {
    const whole = await wholeFileFeaturesOf(bytes);
    for (const chunkBytes of [1, 3, 7, 1000, 1024, 2049]) {
      expect(await wholeFileFeaturesOf(bytes, chunkBytes)).toEqual(whole);
    }
  }
});

describe('the unsigned vector', () => {
  const [ordinary, , signed] = buildSamples().map(({ bytes }) => bytes);
  const withoutChecksum = (bytes) => bytes.slice().fill(0, CHECKSUM_OFFSET, CHECKSUM_OFFSET + 4);
  const vectorOf = async (bytes) => (await wholeFileFeaturesOf(bytes)).vector;

  it('is absent where there is nothing to remove', async () => {
    expect((await wholeFileFeaturesOf(buildPe())).unsignedVector).toBeNull();
  });

  it.each([
    ['everything', everything],
    ['a tiny program', buildPe],
  ])('undoes a checksum in %s', async (_, build) => {
    const bytes = build();
    bytes.set(ascii('file'), CHECKSUM_OFFSET);
    bytes[CHECKSUM_OFFSET - 1] = 0x20;
    const { vector, unsignedVector } = await wholeFileFeaturesOf(bytes);
    expect(unsignedVector).toEqual(await vectorOf(withoutChecksum(bytes)));
    expect(unsignedVector).not.toEqual(vector);
  });

  it.each(['', 'data after the signature'])(
    "undoes osslsigncode's work, and keeps '%s'",
    async (text) => {
      const { unsignedVector } = await wholeFileFeaturesOf(concat(signed, ascii(text)));
      expect(unsignedVector).toEqual(
        await vectorOf(concat(withoutChecksum(ordinary), ascii(text))),
      );
    },
  );

  it('keeps sections that the certificate table claims', async () => {
    const { unsignedVector } = await wholeFileFeaturesOf(
      buildPe({ directories: { 4: [0x400, 0x200] } }),
    );
    expect(unsignedVector).toEqual(await vectorOf(buildPe()));
  });
});

describe('damaged files', () => {
  const isSound = ({ vector, unsignedVector }) =>
    vector.every(Number.isFinite) && (unsignedVector ?? vector).every(Number.isFinite);

  it.each(Object.keys(HOSTILE_FILES))('gives numbers for %s', async (name) => {
    expect(isSound(await wholeFileFeaturesOf(HOSTILE_FILES[name]()))).toBe(true);
  });

  it('gives numbers whatever is overwritten or cut off', async () => {
    const programs = [everything(), WHOLE_FILE_PROGRAMS['counter-signed']()];
    const value = fc.oneof(fc.nat(0x3000), fc.integer());
    const edits = fc.array(fc.tuple(fc.integer({ min: 0x84, max: 0xa00 }), value), {
      minLength: 5,
      maxLength: 60,
      size: 'max',
    });
    const end = fc.oneof(fc.constant(Infinity), fc.integer({ min: 0x190, max: 0x1000 }));
    const property = fc.asyncProperty(
      fc.constantFrom(...programs),
      edits,
      end,
      async (program, edits, end) => {
        const bytes = program.slice();
        for (const [offset, word] of edits) viewOf(bytes).setInt32(offset, word, true);
        const cut = bytes.subarray(0, end);
        fc.pre(!!(await parseLayout(memorySource(cut)).catch(() => null)));
        expect(isSound(await wholeFileFeaturesOf(cut))).toBe(true);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
