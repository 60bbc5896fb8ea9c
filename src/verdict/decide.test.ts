import fc from 'fast-check';
import { expect, it } from 'vitest';
import { answerFor } from './answer.ts';
import { decide, OUTCOMES, weightOf } from './decide.ts';
import { POLICY } from './policy.ts';
import { SENTENCES } from './wording/tables.ts';

const SIGNED = { code: 'trusted-signature', signer: 'Example Ltd' };
const CLEAR = { code: 'container' };
const DOUBT = { code: 'script-indirect' };
const WARNING = { code: 'broken-signature', fault: { code: 'file-changed' } };
const LOCKED = { code: 'locked' };
const FILE = { name: 'a.exe', format: 'pe', type: 'Windows program', role: 'program' };

const finding = fc.record({
  code: fc.constantFrom(...POLICY.filter(({ weight }) => weight !== 'gap').map(({ code }) => code)),
  level: fc.constantFrom('suspicious', 'malware-like'),
  kind: fc.constantFrom('malware', 'tool'),
  isAlarm: fc.boolean(),
  isGrave: fc.boolean(),
  isCleared: fc.boolean(),
  isProgram: fc.boolean(),
  isForUnix: fc.boolean(),
  isBroad: fc.boolean(),
  isMailed: fc.boolean(),
  abilities: fc.subarray(['start', 'delete']),
  hosts: fc.subarray(['a.invalid']),
});
const findings = fc.array(finding);
const gaps = fc.array(fc.record({ code: fc.constant('locked'), failed: fc.boolean() }));
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1 });
const answer = (found, missed = [], provisional = false) =>
  answerFor(FILE, decide(found, missed, provisional), provisional);

it('has a rule for every code, whatever its fields', () => {
  const unconditional = POLICY.filter(({ when }) => !when).map(({ code }) => code);
  expect(unconditional.toSorted()).toEqual(Object.keys(SENTENCES).toSorted());
});

it('never gives no-signs beside a gap, or without a check that cleared the file', () => {
  holds(findings, gaps, (found, missed) => {
    const isCleared = found.some((one) => ['clear', 'vouched'].includes(weightOf(one)));
    return decide(found, missed).level !== 'no-signs' || (missed.length === 0 && isCleared);
  });
});

it('lets nothing lower an alarm', () => {
  holds(findings, gaps, (found, missed) => {
    const warned = decide([...found, WARNING], missed);
    expect(warned).toMatchObject({
      outcome: 'warning',
      level: expect.stringMatching(/susp|malware/),
    });
    expect(decide([...found, { code: 'known-bad' }], missed).level).toBe('malware-like');
  });
});

it('does not depend on the order of the evidence, and a gap never improves the outcome', () => {
  holds(findings, gaps, (found, missed) => {
    const { level, outcome } = decide(found, missed);
    expect(decide(found.toReversed(), missed.toReversed())).toMatchObject({ level, outcome });
    expect(OUTCOMES.indexOf(outcome)).toBeGreaterThanOrEqual(
      OUTCOMES.indexOf(decide(found, []).outcome),
    );
  });
});

it('leads with a trusted signature, which settles a doubt but not a gap', () => {
  const headline = 'Signed by Example Ltd and unchanged. Is that who you expected?';
  expect(answer([CLEAR, DOUBT]).level).toBe('not-assessed');
  expect(answer([DOUBT, SIGNED])).toMatchObject({ level: 'no-signs', headline });
  expect(answer([SIGNED], [LOCKED])).toMatchObject({
    level: 'not-assessed',
    headline,
    caveats: [expect.stringContaining('encrypted')],
  });
});

it('shows an alarm at once, but no all-clear before the end', () => {
  expect(answer([SIGNED], [], true)).toMatchObject({ level: 'not-assessed', provisional: true });
  expect(answer([WARNING], [], true)).toMatchObject({ level: 'suspicious', provisional: true });
});
