import CFB from 'cfb';
import { describe, expect, it } from 'vitest';
import { buildCompoundFile } from '../testing/build-compound-file.ts';
import { memorySource } from './byte-source.ts';
import { viewOf } from './bytes.ts';
import { CutShortError, entryNamed, readCompoundFile, rootClassId } from './compound-file.ts';
import type { CompoundStorage, CompoundStream } from './compound-file.ts';
import { DamageError } from './damage.ts';

const filled = (length: number) => new Uint8Array(length).map((_, i) => i * 7 + (i >> 8) + length);
const read = (bytes: Uint8Array) => readCompoundFile(memorySource(bytes));
const SIZES = [0, 1, 64, 65, 4095, 4096, 70_000];
const CLASS_ID = '000c1084-0000-0000-c000-000000000046';

async function bytesOf(storage: CompoundStorage, name: string) {
  return Buffer.from(await (entryNamed(storage, name) as CompoundStream).open().read(0, 2 ** 30));
}

describe('compound files', () => {
  it('reads what the cfb library writes, with an index of table sectors', async () => {
    const written = CFB.utils.cfb_new();
    const sizes = [...SIZES, 7_300_000];
    for (const size of sizes) CFB.utils.cfb_add(written, `/in/s${size}`, Buffer.from(filled(size)));
    const { root, missingBytes } = await read(CFB.write(written, { type: 'buffer' }));
    for (const size of sizes) {
      const found = await bytesOf(entryNamed(root, 'IN') as CompoundStorage, `s${size}`);
      expect(found.equals(filled(size))).toBe(true);
    }
    expect(missingBytes).toBe(0);
  });

  it('builds files that the cfb library reads', async () => {
    const streams = Object.fromEntries(SIZES.map((size) => [`s${size}`, filled(size)]));
    const bytes = buildCompoundFile({ in: streams }, CLASS_ID);
    const parsed = CFB.parse(Buffer.from(bytes));
    for (const size of SIZES.slice(1)) {
      expect(Buffer.from(CFB.find(parsed, `/in/s${size}`)!.content).equals(filled(size))).toBe(
        true,
      );
    }
    expect(await read(bytes)).toMatchObject({ root: { classId: CLASS_ID }, end: bytes.length });
    expect(await rootClassId(memorySource(bytes))).toBe(CLASS_ID);
  });

  it('reads any stretch of a stream', async () => {
    const { root } = await read(buildCompoundFile({ a: filled(9000) }));
    const stream = (root.children[0] as CompoundStream).open();
    expect(await stream.read(511, 1030)).toEqual(filled(9000).slice(511, 1541));
    expect(await stream.read(8990, 100)).toEqual(filled(9000).slice(8990));
  });

  it('keeps a looping stream from its siblings', async () => {
    const bytes = buildCompoundFile({ a: filled(5000), b: filled(6000) });
    const view = viewOf(bytes);
    view.setUint32(512 * (1 + view.getUint32(0x4c, true)) + 4, 0, true);
    const { root } = await read(bytes);
    await expect(bytesOf(root, 'a')).rejects.toThrow('overlapping');
    expect((await bytesOf(root, 'b')).equals(filled(6000))).toBe(true);
  });

  it('tells a file that was cut short', async () => {
    const bytes = buildCompoundFile({ a: filled(5000) });
    await expect(read(bytes.subarray(0, 3000))).rejects.toThrow(CutShortError);
  });

  it('fails only with damage, whichever word of its tables is spoiled', async () => {
    const bytes = buildCompoundFile({ a: filled(100), b: { c: filled(4100) } });
    let opened = 0;
    for (let at = 0; at < bytes.length; at += 4) {
      for (const value of [0, 1, 0x7fffffff]) {
        const spoiled = bytes.slice();
        viewOf(spoiled).setUint32(at, value, true);
        await read(spoiled).then(
          () => opened++,
          (error) => expect(error).toBeInstanceOf(DamageError),
        );
      }
    }
    expect(opened).toBeGreaterThan(1000);
  });
});
