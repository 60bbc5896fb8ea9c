// What the rules' search finds in one file.
import { chunksOf, type ByteSource } from '../../src/bytes/byte-source.ts';
import type { RuleSet } from '../../src/checks/behaviours/rule-set.ts';
import { indicatorsOf } from '../../src/checks/behaviours/scan.ts';
import { TextSearch } from '../../src/checks/behaviours/search/search.ts';
import { readCode } from '../../src/formats/pe/evidence/code.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';

export interface Observation {
  /** Each clue's quotation. */
  clues: Map<string, string>;
  networkIndicators: string[];
  size: number;
}

const NETWORK = ['url', 'domain', 'ip', 'email'];

export async function observe(source: ByteSource, rules: RuleSet): Promise<Observation> {
  const layout = await parseLayout(source);
  const code = layout ? await readCode(source, await parsePe(source, layout)) : {};
  const search = new TextSearch(rules.phrases);
  for await (const chunk of chunksOf(source)) search.update(chunk);
  const matches = search.finish();
  const clues = [...rules.cluesIn(matches, code)];
  return {
    size: source.size,
    clues: new Map(clues.map(([clue, { text }]) => [clue, text])),
    networkIndicators: indicatorsOf(matches, code).flatMap(({ kind, value }) =>
      NETWORK.includes(kind) ? value : [],
    ),
  };
}
