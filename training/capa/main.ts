// `npm run capa-shares`: measures how many ordinary programs match each of capa's rules.
import { readFileSync } from 'node:fs';
import { group } from 'd3-array';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { codeCheck } from '../../src/cli/code-tools.ts';
import { corpusFile, readCorpusRows } from '../corpus/rows.ts';
import { inProject } from '../corpus/paths.ts';
import { writeFiles } from '../write-files.ts';

const PER_PUBLISHER = 3;
const MAX_BYTES = 3e6;

const readCode = codeCheck();
const rows = readCorpusRows()
  .filter(({ size, stub }) => size <= MAX_BYTES && !stub)
  .sort((a, b) => a.sha256.localeCompare(b.sha256));
const sums = new Map<string, number>();
let [programs, publishers] = [0, 0];
for (const files of group(rows, ({ publisher }) => publisher).values()) {
  const matched: string[][] = [];
  for (const { sha256 } of files) {
    const { unread, rules, capabilities } = await readCode(
      memorySource(readFileSync(corpusFile(sha256))),
    );
    if (!rules) throw new Error('Build Bytelens with capa’s rules first.');
    if (!unread && matched.push(capabilities.map(({ rule }) => rule)) === PER_PUBLISHER) break;
  }
  // Each publisher counts once.
  for (const rule of matched.flat()) sums.set(rule, (sums.get(rule) ?? 0) + 1 / matched.length);
  programs += matched.length;
  publishers += Number(matched.length > 0);
}
const shares = [...sums]
  .sort()
  .map(([rule, sum]) => [rule, Number((sum / publishers).toPrecision(2))]);
await writeFiles(inProject('src/code/capa'), {
  'shares.json': `${JSON.stringify({ programs, publishers, shares: Object.fromEntries(shares) }, null, 2)}\n`,
});
console.log(`Measured ${programs} programs of ${publishers} publishers.`);
