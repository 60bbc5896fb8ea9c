// Compares the PE parser with pefile over the corpus.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { withFileSource } from '../../src/cli/disk.ts';
import type { ByteSource } from '../../src/bytes/byte-source.ts';
import { ByteStatistics } from '../../src/features/byte-statistics.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';
import { describeDamage } from '../../src/verdict/wording/damage.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { PYTHON } from './measure.ts';

const COMPARED = [
  'dos',
  'coff',
  'optional',
  'imports',
  'delayImports',
  'exports',
  'imphash',
] as const;
const ENTROPY_TOLERANCE = 1e-9;

type Reading = Partial<Record<(typeof COMPARED)[number], unknown>> & {
  entropies?: number[];
  warnings: string[];
};

async function differences(source: ByteSource, theirs: Reading): Promise<string[]> {
  const layout = await parseLayout(source);
  if (!layout) return ['not read as a PE'];
  const pe = await parsePe(source, layout);
  const ranges = pe.sections.map(({ offset, rawSize }) => ({ offset, size: rawSize }));
  const statistics = new ByteStatistics(source.size, ranges);
  statistics.update(await source.read(0, source.size));
  const entropiesAgree = ranges.every(
    (range, i) =>
      Math.abs(statistics.entropyOf(range) - (theirs.entropies?.[i] ?? NaN)) < ENTROPY_TOLERANCE,
  );
  return [
    ...COMPARED.filter((part) => !isDeepStrictEqual(pe[part], theirs[part])),
    ...(entropiesAgree ? [] : ['entropy']),
    ...pe.damage.map(describeDamage),
    ...(pe.missingBytes > 0 ? ['called truncated'] : []),
  ];
}

/** Lists each corpus file that we and pefile read differently, with pefile's own warnings. */
export async function pefileAgreement(): Promise<void> {
  const rows = readCorpusRows();
  const python = spawn(PYTHON, ['scripts/reference/pefile_dump.py'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  python.stdin.end(rows.map(({ sha256 }) => `${corpusFile(sha256)}\n`).join(''));
  let [compared, differing] = [0, 0];
  for await (const line of createInterface({ input: python.stdout })) {
    const row = rows[compared++];
    const theirs = JSON.parse(line) as Reading;
    const found = await withFileSource(corpusFile(row.sha256), (source) =>
      differences(source, theirs),
    );
    if (found.length === 0) continue;
    differing++;
    console.log(`${row.sha256.slice(0, 12)} ${row.package} ${row.path}: ${found.join(', ')}`);
    console.log(`  pefile warns: ${theirs.warnings.at(-1) ?? 'nothing'}`);
  }
  console.log(`${compared} of ${rows.length} files compared with pefile; ${differing} differ.`);
}
