// Compares our matches with native YARA-X's. Ordinary programs match next to nothing, so it also
// makes, in memory, an inert stand-in for each rules file: an empty program with its strings after it.
import { readFileSync } from 'node:fs';
import { magic } from '../../src/bytes/bytes.ts';
import { RuleSet, startYara } from '../../src/checks/rules/engine.ts';
import { readRuleFolder, type RuleFile } from '../../src/checks/rules/files.ts';
import { PackSet } from '../../src/checks/rules/packs/pack-set.ts';
import { parsePatterns, type Pattern } from '../../src/checks/rules/packs/parse-rule.ts';
import { literalsOf, plainForm } from '../../src/checks/rules/packs/segments.ts';
import { tokensOf } from '../../src/checks/rules/tokens.ts';
import { entriesAt } from '../../src/cli/entries.ts';
import { buildPe } from '../../src/samples/writer/build-pe.ts';
import dropped from '../../training/packs/dropped.json' with { type: 'json' };
import { corpusSample } from './measure.ts';
import { startNativeYara, type NativeYara } from './native-yara.ts';
import { builtPacks, publishedRuleFiles, YARA_WASM } from './published-rules.ts';
import { Tally } from './tally.ts';

const CORPUS_STEP = 200;
const MAX_CORPUS_BYTES = 5e6;
const RULE_FILES_PER_STAND_IN = 10;

function instanceOf({ value, modifiers }: Pattern): Uint8Array {
  if (value.startsWith('{')) {
    const hex = value
      .slice(1, -1)
      .replace(/\[(\d*)[-\d]*\]/g, (_, least) => '00'.repeat(Number(least)))
      .replace(/\|[^()]*|[()]/g, '');
    return Buffer.from(hex.replaceAll('?', '0'), 'hex');
  }
  const text = Buffer.concat([magic(' '), ...literalsOf(plainForm(value)), magic(' ')]);
  return modifiers.includes('wide') ? Buffer.from(text.toString('latin1'), 'utf16le') : text;
}

function* samples(files: RuleFile[]): Generator<[kind: string, name: string, bytes: Uint8Array]> {
  for (const path of corpusSample(CORPUS_STEP, MAX_CORPUS_BYTES)) {
    yield ['corpus', `${path}.exe`, readFileSync(path)];
  }
  for (let start = 0; start < files.length; start += RULE_FILES_PER_STAND_IN) {
    const tokens = files
      .slice(start, start + RULE_FILES_PER_STAND_IN)
      .flatMap(({ text }) => [...tokensOf(text)].filter(({ section }) => section === 'strings'));
    const strings = parsePatterns(tokens.map(({ text }) => text)).map(instanceOf);
    yield ['stand-in', `${start}.exe`, Buffer.concat([buildPe(), ...strings])];
  }
}

async function compare(
  files: RuleFile[],
  ours: RuleSet | PackSet,
  native: NativeYara,
  leftOut: string[] = [],
): Promise<void> {
  const tally = new Tally();
  for (const [kind, name, bytes] of samples(files)) {
    const [own, theirs] = [
      (await ours.match(bytes, name)).map(({ rule }) => rule),
      (await native.match(bytes, name)).filter((rule) => !leftOut.includes(rule)),
    ].map((rules) => new Set(rules));
    tally.add(`${kind}: files`);
    for (const rule of new Set([...own, ...theirs])) {
      const who = !own.has(rule) ? 'only native' : theirs.has(rule) ? 'both' : 'only ours';
      if (who !== 'both') console.log(`${name}: ${rule}, ${who}`);
      tally.add(`${kind}: matches, ${who}`);
    }
  }
  native.end();
  tally.print();
}

/** For a user's rules: those in the folder that `RULES` names. */
export async function ruleAgreement(): Promise<void> {
  if (!process.env.RULES) return console.log('Set RULES to a folder of rules.');
  startYara(readFileSync(YARA_WASM));
  const files = await readRuleFolder(await entriesAt(process.env.RULES));
  const [ours, native] = [new RuleSet(files), await startNativeYara(files)];
  const failed = [...new Set(ours.compiled.errors.map(({ file }) => file))];
  console.log(`${ours.compiled.ruleCount} rules in ${files.length} files.`);
  console.log(
    `Refused by us: ${failed.join(' ') || 'none'}; by native: ${native.failed.join(' ') || 'none'}.`,
  );
  await compare(files, ours, native);
}

/** For the packs as built, screen and all, against every rule as published. */
export async function packAgreement(): Promise<void> {
  startYara(readFileSync(YARA_WASM));
  const files = await publishedRuleFiles();
  const ours = new PackSet(await builtPacks());
  await compare(files, ours, await startNativeYara(files), Object.keys(dropped));
}
