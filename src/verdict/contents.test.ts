import { expect, it } from 'vitest';
import { buildPe } from '../samples/writer/build-pe.ts';
import { checksSaying, scanBytes } from '../testing/scan-bytes.ts';
import { addChild, noContents, weighContents } from './contents.ts';
import { decide } from './decide.ts';

const [[exe], [dll]] = await Promise.all(
  [0x102, 0x2102].map((Characteristics) =>
    scanBytes('a', buildPe({ fields: { Characteristics } }), { checks: checksSaying('no-signs') }),
  ),
);

const alarming = (report, severity, falseAlarmRate) => ({
  ...report,
  verdict: { ...report.verdict, level: severity },
  findings: [{ code: 'whole-file-alarm', level: severity, falseAlarmRate }],
});

function contentsOf(...children) {
  const contents = noContents();
  for (const child of children.flat()) addChild(contents, child, noContents());
  return contents;
}

const many = (count, report) => Array(count).fill(report);
const answerOf = (contents) => decide(weighContents(contents, []).findings, []);
const levelOf = (...children) => answerOf(contentsOf(...children)).level;

it('lets an alarm count for less among more programs, but never gives comfort', () => {
  const suspect = alarming(dll, 'malware-like', 0.002);
  expect(levelOf(suspect, many(3, dll))).toBe('malware-like');
  expect(levelOf(suspect, many(20, dll))).toBe('suspicious');
  expect(answerOf(contentsOf(suspect, many(200, dll)))).toMatchObject({
    level: 'not-assessed',
    lead: { code: 'holds-unusual', flagged: 1, programs: 201 },
  });
});

it('does not let libraries hide a program', () => {
  expect(levelOf(alarming(exe, 'suspicious', 0.1), many(200, dll))).toBe('suspicious');
});

it('keeps an alarm that no ordinary program raised, or that is no estimate, among any number', () => {
  for (const rate of [0, undefined]) {
    const weak = many(100, alarming(dll, 'suspicious', 0.01));
    expect(levelOf(weak, alarming(dll, 'malware-like', rate), many(500, dll))).toBe('malware-like');
  }
});

it('counts the programs at every depth', () => {
  const outer = contentsOf(alarming(dll, 'suspicious', 0.01));
  addChild(outer, { ...exe, pe: null }, contentsOf(many(50, dll)));
  expect(answerOf(outer).level).toBe('not-assessed');
});
