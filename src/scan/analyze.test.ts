import { describe, expect, it } from 'vitest';
import { analyze } from './analyze.ts';
import { CHANGED_WHILE_READING, memorySource } from '../bytes/byte-source.ts';
import { InputError } from '../common/errors.ts';
import { printable, printableJson } from '../common/printable.ts';
import { ascii, buildPe, concat } from '../samples/writer/build-pe.ts';
import { sampleBytes } from '../testing/sample-bytes.ts';
import { decide, qualify } from '../verdict/verdict.ts';

const detection = (level) => ({
  kind: 'gui-exe',
  score: 0.25,
  level,
  reasons: [],
  calibration: {
    thresholds: { suspicious: 0.5, malwareLike: 0.9 },
    falseAlarms: { suspicious: 0.048, malwareLike: 0.009 },
    ordinaryFiles: 1234,
    current: { files: 120, publishers: 20 },
    missed: 0.31,
    malwareFiles: 400,
  },
});
const modelsSaying = (level) => ({
  judge: async () => detection(level),
  resemble: async () => ({ status: 'named', name: 'Gbot', reason: '' }),
});

async function reportsOf(source, models = modelsSaying('no-signs')) {
  const reports = [];
  for await (const { report } of analyze('a', source, models)) reports.push(report);
  return reports;
}
const lastOf = async (bytes, models) => (await reportsOf(memorySource(bytes), models)).at(-1);

describe('analyze', () => {
  it('gives the verdict first, and the family last without changing it', async () => {
    const reports = await reportsOf(memorySource(buildPe()));
    const parts = reports.map((report) =>
      ['verdict', 'pe', 'texture', 'family'].filter((key) => report[key]),
    );
    expect(parts.map((found) => found.at(-1))).toEqual(['verdict', 'pe', 'texture', 'family']);
    expect(reports.at(-1).verdict).toEqual(reports[0].verdict);
    expect(reports.at(-1)).toMatchObject({
      file: { type: 'Windows program (x86)' },
      verdict: { level: 'no-signs', explanation: expect.stringContaining('missed 31% of 400') },
      pe: { sections: [{ name: '.text', entropy: 0 }] },
    });
  });

  it('reads little before the verdict, however large the file', async () => {
    const head = buildPe();
    let bytesRead = 0;
    const read = async (offset, length) => {
      bytesRead += length;
      const bytes = new Uint8Array(Math.min(length, 5 * 2 ** 30 - offset));
      bytes.set(head.subarray(offset, offset + length));
      return bytes;
    };
    await analyze('big.exe', { size: 5 * 2 ** 30, read }, modelsSaying('no-signs')).next();
    expect(bytesRead).toBeLessThan(2 * 2 ** 20);
  });

  it.each([
    ['an empty file', new Uint8Array(), /empty/],
    ['a script', ascii('echo hello\r\n'), /Text or script/],
    ['a PDF', ascii('%PDF-1.7\n'), /PDF document/],
    ['a cut header', buildPe().subarray(0, 200), /truncated or damaged/],
    ['a cut body', buildPe().subarray(0, 1200), /truncated/],
    ['a text that starts with MZ', ascii('MZ is for Mozambique\n'), /Text or script/],
    [
      'a zero-filled download',
      buildPe({
        sections: [{ name: '.text', data: new Uint8Array(8192) }],
        directories: { 1: [0x2000, 40] },
      }),
      /incomplete/,
    ],
    ['ARM64', buildPe({ wide: true, fields: { Machine: 0xaa64 } }), /ARM64/],
    ['EFI', buildPe({ wide: true, fields: { Subsystem: 10 } }), /EFI/],
    ['a driver', buildPe({ wide: true, fields: { Subsystem: 1 } }), /driver/],
    ['mostly overlay', concat(buildPe(), sampleBytes(900_000)), /Most of this file/],
  ])('does not assess %s', async (_, bytes, words) => {
    const { verdict, file } = await lastOf(bytes);
    expect(verdict.level).toBe('not-assessed');
    expect(`${verdict.headline} ${verdict.explanation}`).toMatch(words);
    expect(file.sha256).toHaveLength(64);
  });

  it('names no family for a file that is no PE', async () => {
    expect(await lastOf(ascii('hello'))).toMatchObject({
      pe: null,
      family: { status: 'not-run', name: null },
    });
  });

  it('keeps an alarm on a truncated or padded file, with a caveat', async () => {
    for (const bytes of [buildPe().subarray(0, 1200), concat(buildPe(), sampleBytes(900_000))]) {
      const { verdict } = await lastOf(bytes, modelsSaying('malware-like'));
      expect(verdict.level).toBe('malware-like');
      expect(verdict.explanation).toContain('0.9% of 1,234');
      expect(verdict.caveats).toHaveLength(1);
    }
  });

  it('takes the verdict back when the file changes during the pass', async () => {
    const source = memorySource(buildPe());
    const read = (offset, length) =>
      length > 2 ** 21
        ? Promise.reject(new InputError(CHANGED_WHILE_READING))
        : source.read(offset, length);
    const reports = await reportsOf({ ...source, read });
    expect(reports[0].verdict.level).toBe('no-signs');
    expect(reports.at(-1)).toMatchObject({
      verdict: { level: 'not-assessed', score: null },
      error: CHANGED_WHILE_READING,
    });
  });

  it('says why a model did not run, and reports the rest', async () => {
    const fail = (message) => () => Promise.reject(new Error(message));
    const report = await lastOf(buildPe(), {
      judge: fail('No detector.'),
      resemble: fail('No weights.'),
    });
    expect(report).toMatchObject({
      verdict: { level: 'not-assessed', explanation: 'No detector.' },
      family: { status: 'not-run', reason: 'No weights.' },
      pe: { format: 'PE32' },
    });
  });
});

describe('decide', () => {
  const plain = {
    stub: null,
    packer: null,
    unexplainedOverlay: false,
    untrainedTarget: null,
    missingBytes: 0,
  };

  it.each(['no-signs', 'suspicious', 'malware-like'])('overrules %s on a stock stub', (level) => {
    const stub = { name: 'an NSIS installer', advice: 'Unpack it.' };
    expect(decide(detection(level), { ...plain, stub })).toMatchObject({
      level: 'not-assessed',
      score: 0.25,
      advice: 'Unpack it.',
      detection: null,
    });
    expect(JSON.stringify(decide(detection(level), plain))).not.toMatch(/\bsafe\b/i);
  });

  it('keeps an alarm on a file with a trusted signature, with other advice', () => {
    const verdict = decide(detection('malware-like'), plain);
    expect(qualify({ verdict, signature: { trusted: true, unsignedBytes: 0 } })).toMatchObject({
      level: 'malware-like',
      advice: expect.stringContaining('unless its signer'),
      caveats: [expect.stringContaining('trusted signature')],
    });
    expect(qualify({ verdict, signature: { trusted: false, unsignedBytes: 0 } })).toEqual(verdict);
  });

  it("says that only the packer's header was judged", () => {
    const { caveats } = decide(detection('no-signs'), { ...plain, packer: 'UPX' });
    expect(caveats).toEqual([expect.stringMatching(/UPX, so only the packer's header/)]);
  });
});

it('keeps text from a file inert, and JSON unchanged', () => {
  const hostile = 'a\u202eexe\u001b[2J\u009b\n\u{e0041}é';
  expect(printable(hostile)).toBe('a\\u202eexe\\u001b[2J\\u009b\\u000a\\udb40\\udc41é');
  expect(printableJson({ hostile })).toMatch(/^[ -~é]+$/);
  expect(JSON.parse(printableJson({ hostile }))).toEqual({ hostile });
});
