// The packs' rules, as their publishers wrote them and as the build leaves them.
import type { RuleFile } from '../../src/checks/rules/files.ts';
import { openPack, packFile, type Pack } from '../../src/checks/rules/packs/pack.ts';
import { readBlob } from '../../src/cli/start-rules-thread.ts';
import { preparePacks, PUBLIC_PACKS } from '../../training/packs/prepare.ts';
import { PUBLISHED_PACKS } from '../../training/packs/published.ts';
import { obtainSource } from '../../training/packs/source-files.ts';

export const YARA_WASM = 'node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm';
const RULE_PACKS = PUBLISHED_PACKS.filter(({ factsOf }) => factsOf);

export async function publishedRuleFiles(): Promise<RuleFile[]> {
  const files: RuleFile[] = [];
  for (const pack of RULE_PACKS) {
    for (const [name, text] of await obtainSource(pack)) {
      if (pack.content.test(name)) files.push({ name, text });
    }
  }
  return files;
}

export async function builtPacks(): Promise<Pack[]> {
  await preparePacks();
  return Promise.all(
    RULE_PACKS.map(async ({ id }) =>
      openPack<Pack>(await readBlob(`${PUBLIC_PACKS}/${packFile(id)}`)),
    ),
  );
}
