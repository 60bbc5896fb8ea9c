import { expect, it } from 'vitest';
import { noContents } from './contents.ts';
import { stubAlarms } from './stub-score.ts';

const SCORE = { code: 'stub-score', severity: 'info', level: 'suspicious', falseAlarmRate: 0.02 };
const OPENED = { code: 'container', severity: 'clear' };

const alarms = ({ findings = [OPENED], gaps = [], ...contents }) =>
  stubAlarms([SCORE, ...findings], gaps, { ...noContents(), files: 2, ...contents });

it('lets the contents decide for a stub that was opened in full', () => {
  expect(alarms({})).toEqual([]);
  const findings = [OPENED, { code: 'holds-undecided', severity: 'undecided' }];
  expect(alarms({ findings, undecided: { count: 1, trivial: 1 } })).toEqual([]);
});

it("leaves a stub's commands to the script that is made of them", () => {
  expect(alarms({ findings: [OPENED, { code: 'runs-commands', severity: 'undecided' }] })).toEqual(
    [],
  );
});

it.each([
  ['was not opened', { findings: [] }],
  ['has a gap', { gaps: [{ code: 'locked' }] }],
  ['runs code of its own', { findings: [OPENED, { code: 'launcher', severity: 'undecided' }] }],
  ['holds nothing', { files: 0 }],
  ['holds a flagged file', { flagged: 1 }],
  ['holds an undecided file', { undecided: { count: 2, trivial: 1 } }],
])('raises the alarm for a stub that %s', (_, stub) => {
  expect(alarms(stub)).toEqual([{ ...SCORE, code: 'whole-file-alarm', severity: 'suspicious' }]);
});
