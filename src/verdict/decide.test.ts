import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decide, OUTCOMES } from './decide.ts';
import { answerFor, worded } from './verdict.ts';

const SIGNED = { code: 'trusted-signature', severity: 'clear', signer: 'Example Ltd' };
const CLEAR = { code: 'container', severity: 'clear' };
const DOUBT = {
  code: 'launcher',
  severity: 'undecided',
  stub: 'a launcher',
  advice: 'Look beside it.',
};
const WARNING = { code: 'broken-signature', severity: 'warning', detail: 'Changed.' };
const LOCKED = { code: 'locked' };
const FILE = { name: 'a.exe', type: 'Windows program', role: 'program' };

const finding = fc.oneof(
  fc.constant(SIGNED),
  fc.record({
    code: fc.constant('container'),
    severity: fc.constantFrom(
      'clear',
      'info',
      'undecided',
      'suspicious',
      'warning',
      'malware-like',
    ),
  }),
);
const findings = fc.array(finding);
const gaps = fc.array(fc.record({ code: fc.constant('locked'), failed: fc.boolean() }));
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1 });
const answer = (found, missed = [], provisional = false) =>
  answerFor(
    FILE,
    found.map((one) => worded(one, FILE)),
    missed.map((one) => worded(one, FILE)),
    provisional,
  );

it('never gives no-signs beside a gap, or without a check that cleared the file', () => {
  holds(findings, gaps, (found, missed) => {
    const isCleared = found.some(({ severity }) => severity === 'clear');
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
    expect(decide([...found, { ...CLEAR, severity: 'malware-like' }], missed).level).toBe(
      'malware-like',
    );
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
