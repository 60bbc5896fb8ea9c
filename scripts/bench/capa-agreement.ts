// Compares what we find in programs' code with what flare-capa finds by the same rules, and the time of each.
import { readFileSync } from 'node:fs';
import { group, sum } from 'd3-array';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { codeCheck } from '../../src/cli/code-tools.ts';
import { formatPercent } from '../../src/common/format.ts';
import { corpusFile } from '../../training/corpus/rows.ts';
import { capaOn, comparedPrograms, type ComparedProgram } from './capa-reference.ts';
import { cpuMilliseconds, printRace } from './measure.ts';

interface Comparison extends ComparedProgram {
  theirs: { seconds: number; rules: string[] };
  ours: string[];
  time: number;
  shared: number;
}

export async function capaAgreement(): Promise<void> {
  const compared: Comparison[] = [];
  for (const program of comparedPrograms()) {
    const theirs = capaOn(program);
    if (!theirs) continue;
    // Like capa, each run loads the rules anew.
    const start = cpuMilliseconds();
    const { capabilities } = await codeCheck()(
      memorySource(readFileSync(corpusFile(program.sha256))),
    );
    const time = cpuMilliseconds() - start;
    const ours = capabilities.map(({ rule }) => rule);
    const missed = theirs.rules.filter((rule) => !ours.includes(rule));
    const extra = ours.filter((rule) => !theirs.rules.includes(rule));
    compared.push({ ...program, theirs, ours, time, shared: ours.length - extra.length });
    if (!program.isKeptOut && missed.length + extra.length > 0)
      console.log(
        `${program.sha256.slice(0, 8)} ${program.toolchain}: only capa ${JSON.stringify(missed)}; only we ${JSON.stringify(extra)}`,
      );
  }
  const kindOf = ({ isNative, isKeptOut }: Comparison): string =>
    `${isNative ? 'Native' : '.NET'}, ${isKeptOut ? 'kept out of tuning' : 'tuned on'}`;
  for (const [kind, programs] of group(compared, kindOf)) {
    const shared = sum(programs, (one) => one.shared);
    const [theirs, ours] = [
      sum(programs, (one) => one.theirs.rules.length),
      sum(programs, (one) => one.ours.length),
    ];
    console.log(
      `\n${kind}: ${programs.length} programs. We find ${shared} of capa's ${theirs} (${formatPercent(shared / theirs)}), and capa finds ${formatPercent(shared / ours)} of our ${ours}.`,
    );
    printRace(
      'Processor time',
      sum(programs, ({ time }) => time),
      'capa',
      1000 * sum(programs, (one) => one.theirs.seconds),
    );
  }
}
