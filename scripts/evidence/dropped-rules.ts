// Lists the packs' rules that do not compile, or that match an ordinary program, in dropped.json.
// Run it when a pack, the corpus or YARA-X changes. Native YARA-X reads the corpus far sooner.
import { existsSync } from 'node:fs';
import { parseRule } from '../../src/checks/rules/packs/parse-rule.ts';
import { countOf } from '../../src/common/format.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { startNativeYara } from '../bench/native-yara.ts';
import { publishedRuleFiles } from '../bench/published-rules.ts';
import { writeJson } from './write-json.ts';

const files = await publishedRuleFiles();
const native = await startNativeYara(files);
const dropped = new Map<string | undefined, string>();
for (const { name, text } of files) {
  if (native.failed.includes(name)) dropped.set(parseRule(text)?.name, 'does not compile');
}

const rows = readCorpusRows();
const present = rows.filter(({ sha256 }) => existsSync(corpusFile(sha256)));
const counts = new Map<string, number>();
for (const { sha256, path, package: source } of present) {
  for (const rule of await native.match(corpusFile(sha256), path)) {
    console.log(`${rule} matches ${source} ${path}`);
    counts.set(rule, (counts.get(rule) ?? 0) + 1);
  }
}
native.end();
for (const [rule, count] of counts) dropped.set(rule, `matches ${countOf(count, 'corpus file')}`);

await writeJson('training/packs/dropped.json', Object.fromEntries([...dropped].sort()));
console.log(
  `${present.length} of ${rows.length} corpus files read; ${dropped.size} rules dropped.`,
);
