// Measures how common each capability is in the corpus. Run it after `npm run corpus`.
import { group, mean } from 'd3-array';
import { withFileSource } from '../../src/cli/disk.ts';
import { CAPABILITY_RULES } from '../../src/formats/pe/evidence/capability-rules.ts';
import { readCode } from '../../src/formats/pe/evidence/code.ts';
import { matchCapabilities } from '../../src/formats/pe/evidence/match-capabilities.ts';
import { DLL_FLAG } from '../../src/formats/pe/kind.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';
import { storedCorpusRows } from '../../training/behaviours/stored-rows.ts';
import { corpusFile, type CorpusRow } from '../../training/corpus/rows.ts';
import { writeJson } from './write-json.ts';

const DECIMALS = 3;

function capabilitiesOf({ sha256 }: CorpusRow): Promise<string[]> {
  return withFileSource(corpusFile(sha256), async (source) => {
    const layout = await parseLayout(source);
    if (!layout) throw new Error(`${sha256} is not a PE file.`);
    const { calls } = await readCode(source, await parsePe(source, layout));
    return matchCapabilities(calls).map(({ rule }) => rule.id);
  });
}

/** Each publisher counts once, however many files it ships. */
async function measure(rows: CorpusRow[]): Promise<object> {
  const found = new Map<CorpusRow, string[]>();
  for (const row of rows) found.set(row, await capabilitiesOf(row));
  const publishers = [...group(rows, (row) => row.publisher).values()];
  const shares = CAPABILITY_RULES.map(({ id }) => {
    const has = (row: CorpusRow): number => Number(found.get(row)?.includes(id));
    return [id, Number(mean(publishers, (files) => mean(files, has))?.toFixed(DECIMALS))];
  });
  return { files: rows.length, publishers: publishers.length, shares: Object.fromEntries(shares) };
}

// The imports of packed files say nothing, and would make everything look rarer.
const rows = storedCorpusRows().filter(({ packer }) => !packer);
await writeJson('src/formats/pe/evidence/capability-shares.json', {
  programs: await measure(rows.filter((row) => !(row.Characteristics & DLL_FLAG))),
  libraries: await measure(rows.filter((row) => row.Characteristics & DLL_FLAG)),
});
