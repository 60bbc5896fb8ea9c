import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../bytes/byte-source.ts';
import { CALIBRATION } from '../checks/models/calibration.ts';
import { parseLayout } from '../formats/pe/parse.ts';
import { buildPe } from '../samples/writer/build-pe.ts';
import { checksSaying } from '../testing/scan-bytes.ts';
import { decide } from './decide.ts';
import { falseAlarmRateOf, weighModels } from './scores.ts';

const layoutOf = (fields) => parseLayout(memorySource(buildPe({ fields })));
const GO = { MajorLinkerVersion: 3, MajorImageVersion: 1, SizeOfCode: 700_000 };
const LAYOUTS = {
  gui: await layoutOf({ Subsystem: 2 }),
  dll: await layoutOf({ Characteristics: 0x2102 }),
  go: await layoutOf(GO),
  driver: await layoutOf({ Subsystem: 1 }),
  arm64ec: { ...(await layoutOf({})), architecture: 'ARM64EC' },
};
const LEVELS = ['no-signs', 'suspicious', 'malware-like'];
const MISSING = 'It was built without it.';

async function weigh({ header = 'no-signs', missed, score, unsignedScore = score, ...file }) {
  const { layout = 'gui', stub = false, trusted = false, tool = 'MSVC' } = file;
  const { reasons = [], found, isMailed, company } = file;
  const { findings, gaps, detection } = weighModels({
    layout: LAYOUTS[layout],
    scope: { stub: stub ? { name: 'a stub' } : null },
    header: await checksSaying(header, missed).judge(),
    wholeFile: score === undefined ? MISSING : { score, unsignedScore, reasons },
    evidence: {
      builtWith: [{ name: tool, role: 'compiler' }],
      version: { strings: [{ name: 'CompanyName', value: company }] },
    },
    signature: { trusted, signatures: [] },
    found,
    isMailed,
  });
  const { level, lead, findings: weighed } = decide(findings, gaps);
  return { level, code: lead?.code, findings: weighed, detection };
}

it.each([
  [{ score: 0.1 }, 'no-signs', 'whole-file-clear'],
  [{ score: 0.93 }, 'not-assessed', 'whole-file-doubt'],
  [{ score: 0.93, layout: 'dll' }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.9995 }, 'malware-like', 'whole-file-alarm'],
  [{ score: 0.1, header: 'malware-like' }, 'not-assessed', 'models-disagree'],
  [{ score: 0.1, header: 'suspicious' }, 'no-signs', 'whole-file-clear'],
  [{ score: 0.7, header: 'suspicious' }, 'not-assessed', 'models-disagree'],
  [{ score: 0.93, header: 'suspicious' }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.93, isMailed: true }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.93, company: 'Microsoft Corporation' }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.93, found: [{ code: 'behaviour', share: 0.001 }] }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.93, found: [{ code: 'behaviour', share: 0.2 }] }, 'not-assessed', 'whole-file-doubt'],
  [{ score: 0.93, found: [{ code: 'upx-changed' }] }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.99 }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.99, layout: 'go', tool: 'Go' }, 'not-assessed', 'whole-file-doubt'],
  [{ score: 0.99, header: 'malware-like' }, 'malware-like', 'whole-file-alarm'],
  [{ score: 0.9995, trusted: true }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.99, stub: true }, 'not-assessed', undefined],
  [{ score: 0.9995, stub: true }, 'suspicious', 'whole-file-alarm'],
  [{ score: 0.1, layout: 'driver' }, 'not-assessed', 'untrained-target'],
  [{ score: 0.1, layout: 'arm64ec' }, 'not-assessed', 'untrained-target'],
  [{ score: 0.7, header: 'malware-like', stub: true }, 'not-assessed', undefined],
  [{ header: 'malware-like' }, 'suspicious', 'header-alarm'],
  [{ header: 'suspicious' }, 'not-assessed', 'header-doubt'],
  [{ header: 'malware-like', layout: 'go', tool: 'Go' }, 'not-assessed', 'header-fixed'],
  [{ header: 'malware-like', layout: 'go' }, 'suspicious', 'header-alarm'],
  [{ header: 'suspicious', layout: 'go', score: 0.93 }, 'suspicious', 'whole-file-alarm'],
  [{ missed: 0.3 }, 'no-signs', 'header-clear'],
  [{ missed: 0.6 }, 'not-assessed', 'header-weak'],
])('%o is %s, by %s', async (file, level, code) => {
  expect(await weigh(file)).toMatchObject({ level, code });
});

it('does not say of a trusted signature that anyone can add it', async () => {
  const file = { score: 0.99, reasons: [{ code: 'signature-discounted', effect: 1 }] };
  expect((await weigh(file)).findings[0].reasons).toEqual(file.reasons);
  expect((await weigh({ ...file, trusted: true })).findings[0].reasons).toEqual([]);
});

describe('for any file', () => {
  const score = fc.oneof(...[0, 0.9, 0.995].map((min) => fc.double({ min, max: 1, noNaN: true })));
  const files = fc.record({
    header: fc.constantFrom(...LEVELS),
    score: fc.option(score, { nil: undefined }),
    layout: fc.constantFrom(...Object.keys(LAYOUTS)),
    stub: fc.boolean(),
    trusted: fc.boolean(),
    isMailed: fc.boolean(),
  });
  const holds = (check) =>
    fc.assert(fc.asyncProperty(files, score, check), { seed: 1, numRuns: 400 });
  const alarmed = async (file) => /suspicious|malware/.test((await weigh(file)).level);

  it('0.9 without a trusted signature is never cleared, whatever a self-made one does to it', () =>
    holds(async (file, score) => {
      const unsigned = { ...file, trusted: false, score: score / 2 };
      const { level } = await weigh({ ...unsigned, unsignedScore: Math.max(0.9, score) });
      expect(level).not.toBe('no-signs');
    }));

  it('a header alone is never malware-like', () =>
    holds(async (file) => {
      expect((await weigh({ ...file, score: undefined })).level).not.toBe('malware-like');
    }));

  it('a header alone never alarms a file with a trusted signature', () =>
    holds(async (file) => {
      const signed = { ...file, trusted: true };
      expect(await alarmed(signed)).toBe(await alarmed({ ...signed, header: 'no-signs' }));
    }));

  it('a higher score never lowers the level', () =>
    holds(async (file, score) => {
      const rank = async (one) =>
        ['no-signs', 'not-assessed', 'suspicious', 'malware-like'].indexOf(
          (await weigh(one)).level,
        );
      expect(await rank({ ...file, score })).toBeGreaterThanOrEqual(
        await rank({ ...file, score: score ** 2 }),
      );
    }));

  it('Go, Nim and Zig are never malware-like on scores alone', () =>
    holds(async (file) => {
      for (const tool of ['Go', 'Nim', 'Zig']) {
        expect((await weigh({ ...file, tool })).level).not.toBe('malware-like');
      }
    }));

  it('every alarm has a rate, and a missing model is mentioned once', () =>
    holds(async (file) => {
      const { findings } = await weigh(file);
      const alarms = findings.filter(({ code }) => code.endsWith('alarm'));
      expect(alarms.every(({ falseAlarmRate }) => falseAlarmRate >= 0)).toBe(true);
      const notes = findings.filter(({ cause }) => cause === MISSING);
      expect(notes).toHaveLength(Number(file.score === undefined));
    }));
});

it('gives the share of ordinary programs that score at least as high', () => {
  const tails = {
    header: {
      dll: [
        [0.9, 0.01],
        [0.6, 0.03],
      ],
    },
  };
  const rates = [0.95, 0.9, 0.7, 0.5].map((score) =>
    falseAlarmRateOf({ basis: 'header', score }, 'dll', tails),
  );
  expect(rates).toEqual([0, 0.01, 0.01, 0.03]);
  expect(CALIBRATION.tails['whole-file']['gui-exe'].length).toBeGreaterThan(0);
});
