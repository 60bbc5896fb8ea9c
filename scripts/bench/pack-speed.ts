// What the rule packs cost in CPU time, with the screen and with every rule compiled.
import { readFileSync } from 'node:fs';
import { max, median } from 'simple-statistics';
import { RuleSet, startYara } from '../../src/checks/rules/engine.ts';
import { PackSet } from '../../src/checks/rules/packs/pack-set.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { cpuTimeOf } from './measure.ts';
import { builtPacks, YARA_WASM } from './published-rules.ts';

const FILES_PER_KIND = 20;

const roundedCpuTime = async (work: () => unknown): Promise<number> =>
  Math.round(await cpuTimeOf(work));

function programs(least: number, most: number): Uint8Array[] {
  const rows = readCorpusRows().filter(({ size }) => size >= least && size <= most);
  return Array.from({ length: FILES_PER_KIND }, (_, i) =>
    readFileSync(corpusFile(rows[Math.floor((i * rows.length) / FILES_PER_KIND)].sha256)),
  );
}

export async function packSpeed(): Promise<void> {
  startYara(readFileSync(YARA_WASM));
  const packs = await builtPacks();
  const kinds = {
    'a short text': Array.from({ length: FILES_PER_KIND }, (_, i) => Buffer.from(`Note ${i}`)),
    'a program under 100 kB': programs(0, 1e5),
    'a program of 4 to 6 MB': programs(4e6, 6e6),
  };
  const ways = {
    screened: () => new PackSet(packs),
    'every rule': () => new RuleSet(packs.flatMap(({ rules }) => rules)),
  };
  for (const [way, start] of Object.entries(ways)) {
    let set: PackSet | RuleSet;
    console.log(`${way}: ready after ${await roundedCpuTime(() => (set = start()))} ms`);
    for (const [kind, files] of Object.entries(kinds)) {
      const times: number[] = [];
      for (const bytes of files) times.push(await roundedCpuTime(() => set.match(bytes, '')));
      console.log(`  ${kind}: median ${median(times)} ms, at most ${max(times)} ms`);
    }
  }
}
