import { expect, it } from 'vitest';
import { magic } from '../../bytes/bytes.ts';
import { buildPe } from '../../samples/writer/build-pe.ts';
import { checksSaying, scanBytes } from '../../testing/scan-bytes.ts';
import { reliabilityOf } from './reliability.ts';

async function scoredHigh(spec) {
  const judge = () => ({ score: 0.998, unsignedScore: 0.998, reasons: [] });
  const checks = { ...checksSaying('no-signs'), wholeFileModel: async () => ({ judge }) };
  const [report] = await scanBytes('a.exe', buildPe(spec), { checks });
  return { explanation: report.verdict.explanation, reliability: reliabilityOf(report).join(' ') };
}

it('quotes the rates of its own kind of program', async () => {
  const { reliability } = await scoredHigh({ fields: { Subsystem: 3 } });
  expect(reliability).toMatch(
    /^In testing on [\d,]+ ordinary command-line programs without a trusted/,
  );
  expect(reliability).not.toContain('Expect more');
});

it('quotes no rates for a kind that was not measured', async () => {
  const { reliability } = await scoredHigh({ fields: { Subsystem: 1 } });
  expect(reliability).toMatch(/^How often the models are wrong about a driver[^%]*$/);
});

it('says that Go programs raise more false alarms', async () => {
  const sections = [{ name: '.text', data: magic('\xff Go build ID: "a"') }];
  const { explanation, reliability } = await scoredHigh({ sections });
  expect(explanation).toContain('Small programs written in Go often cause false alarms');
  expect(reliability).toContain('more false alarms than that among small Go programs');
});

it('does not lend the models’ rates to a rule', () => {
  const verdict = { basis: 'pack-match', wholeFileScore: 0.1 };
  expect(reliabilityOf({ verdict })).toEqual([expect.stringContaining('comes from a rule')]);
});
