// Run before packing or publishing: a copy for others must hold its models, intact.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { CAPA_FILE } from '../../src/code/capa/rules.ts';
import { prepareCapaRules } from '../../training/capa/prepare.ts';
import { shippedModels } from '../../src/cli/model-files.ts';
import { messageOf } from '../../src/common/errors.ts';
import { readModel } from '../../src/ml/store.ts';
import { CONTENT_MODELS, WHOLE_FILE_MODEL } from '../../src/models/whole-file/model.ts';
import { prepareNetworks } from '../../training/networks/prepare.ts';
import { PUBLISHED_NETWORKS } from '../../training/networks/published.ts';
import { preparePacks } from '../../training/packs/prepare.ts';
import { PUBLISHED_PACKS } from '../../training/packs/published.ts';
import { prepareContentModels, prepareWholeFileModel } from '../../training/whole-file/prepare.ts';

function refuse(reason: string): void {
  console.error(`Refusing to go on without every weight. ${reason}`);
  process.exitCode = 1;
}

// A tarball may lack the EMBER2024 model and the rule packs. The public site, with --all, may not.
const { all } = parseArgs({ options: { all: { type: 'boolean' } } }).values;
const models = ['detector', 'family', 'googlenet', ...PUBLISHED_NETWORKS.map(({ id }) => id)];

await prepareNetworks();
if (all) {
  const [packs] = await Promise.all([
    preparePacks(),
    prepareWholeFileModel(),
    prepareContentModels(),
    prepareCapaRules(),
  ]);
  if (!existsSync(`public/${CAPA_FILE}`)) refuse('capa’s rules are missing.');
  if (packs.length < PUBLISHED_PACKS.length) refuse('A rule pack is missing.');
  models.push(WHOLE_FILE_MODEL, ...Object.values(CONTENT_MODELS));
}
for (const id of models) {
  await readModel(shippedModels, id).catch((error) => refuse(messageOf(error)));
}
