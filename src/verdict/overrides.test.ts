import { expect, it } from 'vitest';
import { noContents } from './contents.ts';
import { decide } from './decide.ts';

const SCORE = { code: 'whole-file-alarm', level: 'suspicious', isStockStub: true };
const OPENED = { code: 'container' };

function scoreIn({ findings = [OPENED], gaps = [], isProvisional, ...counts }) {
  const holds = { code: 'holds', ...noContents().counts, files: 2, ...counts };
  const all = [SCORE, ...findings, ...(holds.files > 0 ? [holds] : [])];
  return decide(all, gaps, isProvisional).findings.find(({ code }) => code === SCORE.code);
}

it.each([
  ['contents-cleared', {}],
  [
    'contents-cleared',
    { findings: [OPENED, { code: 'holds-undecided' }], undecided: 1, trivial: 1 },
  ],
  ['contents-cleared', { findings: [OPENED, { code: 'runs-commands' }] }],
  ['contents-cleared', { gaps: [{ code: 'unfinished' }] }],
  ['contents-pending', { files: 0, isProvisional: true }],
  ['contents-pending', { gaps: [{ code: 'stopped' }] }],
  ['cut-short', { gaps: [{ code: 'truncated' }] }],
  ['marked-good', { findings: [{ code: 'known-good' }] }],
])("records %s as why a stub's score does not count, given %j", (overriddenBy, stub) => {
  expect(scoreIn(stub)).toEqual({ ...SCORE, severity: 'info', overriddenBy });
});

it.each([
  ['was not opened', { findings: [] }],
  ['has a gap', { gaps: [{ code: 'locked' }] }],
  ['runs code of its own', { findings: [OPENED, { code: 'launcher' }] }],
  ['holds nothing', { files: 0 }],
  ['holds a flagged file', { flagged: 1 }],
  ['holds an undecided file', { undecided: 2, trivial: 1 }],
])('raises the alarm for a stub that %s', (_, stub) => {
  expect(scoreIn(stub)).toEqual({ ...SCORE, severity: 'suspicious' });
});

it('lifts an override once its cause has gone', () => {
  const { findings } = decide([SCORE], [], true);
  expect(decide(findings, []).findings).toEqual([{ ...SCORE, severity: 'suspicious' }]);
});
