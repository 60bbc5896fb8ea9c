// Lists the byte sequences of the generated rules that also occur in ordinary programs.
// Those are mostly a compiler's own code, which a generator took for a family's.
import { group } from 'd3-array';
import { parseRule } from '../../src/checks/rules/packs/parse-rule.ts';
import { MIB } from '../../src/common/sizes.ts';
import { corpusFile, readCorpusRows } from '../../training/corpus/rows.ts';
import { isUnseen } from '../../training/detector/groups.ts';
import { SEQUENCE } from '../../training/packs/generated.ts';
import { startNativeYara } from '../bench/native-yara.ts';
import { publishedRuleFiles } from '../bench/published-rules.ts';
import { writeJson } from './write-json.ts';

/** A runtime's code is in small programs too, and one publisher's files repeat it. */
const MAX_FILE_BYTES = 4 * MIB;
const FILES_A_PUBLISHER = 20;

const probes = (await publishedRuleFiles()).flatMap(({ name, text }) => {
  const rule = parseRule(text)?.name;
  const sequences = rule?.endsWith('_auto') ? [...text.matchAll(SEQUENCE)] : [];
  const rules = sequences.map(
    ([, index, bytes]) => `rule ${rule}__${index} { strings: $a = ${bytes} condition: $a }`,
  );
  return rules.length > 0 ? [{ name, text: rules.join('\n') }] : [];
});
const rows = readCorpusRows().filter(
  ({ publisher, size }) => !isUnseen(publisher) && size <= MAX_FILE_BYTES,
);
const sample = [
  ...group(rows, ({ publisher, Machine }) => `${publisher} ${Machine}`).values(),
].flatMap((own) =>
  own.toSorted((a, b) => a.sha256.localeCompare(b.sha256)).slice(0, FILES_A_PUBLISHER),
);

const native = await startNativeYara(probes);
const found = new Set<string>();
for (const { sha256, path } of sample)
  for (const probe of await native.match(corpusFile(sha256), path)) found.add(probe);
native.end();

const byRule = group(
  [...found].sort().map((probe) => probe.split('__')),
  ([rule]) => rule,
);
const listed = [...byRule].map(([rule, probes]) => [
  rule,
  probes.map(([, index]) => Number(index)),
]);
await writeJson('training/packs/ordinary-sequences.json', Object.fromEntries(listed));
console.log(
  `${found.size} sequences of ${byRule.size} rules occur in ${sample.length} corpus files.`,
);
