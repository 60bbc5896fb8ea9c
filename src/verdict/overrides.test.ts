import { expect, it } from 'vitest';
import { noContents } from './contents.ts';
import { decide } from './decide.ts';

const SCORE = { code: 'whole-file-alarm', level: 'suspicious' };
const UNPACKS = { code: 'script-hides', onlyUnpacks: true };

function weighed(alarm, { findings = [], gaps = [], isProvisional, ...counts }) {
  const holds = { code: 'holds', ...noContents().counts, files: 2, ...counts };
  const all = [alarm, ...findings, ...(holds.files > 0 ? [holds] : [])];
  return decide(all, gaps, isProvisional).findings.find(({ code }) => code === alarm.code);
}

it.each([
  ['contents-inert', UNPACKS, {}],
  ['contents-pending', UNPACKS, { files: 0, isProvisional: true }],
  ['contents-pending', UNPACKS, { active: 1, gaps: [{ code: 'stopped' }] }],
  ['cut-short', SCORE, { gaps: [{ code: 'truncated' }] }],
  ['cut-short', SCORE, { gaps: [{ code: 'zero-filled' }] }],
  ['marked-good', SCORE, { findings: [{ code: 'known-good' }] }],
])('records %s as why %j does not count, given %j', (overriddenBy, alarm, file) => {
  expect(weighed(alarm, file)).toEqual({ ...alarm, severity: 'info', overriddenBy });
});

it.each([
  ['harmless contents', SCORE, { findings: [{ code: 'container' }] }],
  ['a missing signature', SCORE, { gaps: [{ code: 'truncated', lacksOnlySignature: true }] }],
  ['no contents', UNPACKS, { files: 0 }],
  ['a file that runs', UNPACKS, { active: 1 }],
  ['unknown data', UNPACKS, { unknown: 1 }],
  ['an unread file', UNPACKS, { unexamined: 1 }],
])('keeps the alarm beside %s', (_, alarm, file) => {
  expect(weighed(alarm, file)).toEqual({ ...alarm, severity: 'suspicious' });
});

it('lifts an override once its cause has gone', () => {
  const { findings } = decide([UNPACKS], [], true);
  expect(decide(findings, []).findings).toEqual([{ ...UNPACKS, severity: 'suspicious' }]);
});
