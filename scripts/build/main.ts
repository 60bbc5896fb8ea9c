// `npm run build`: prepares the models and rule packs, and builds the site and the command line.
import { prepareCapaRules } from '../../training/capa/prepare.ts';
import { prepareNetworks } from '../../training/networks/prepare.ts';
import { preparePacks } from '../../training/packs/prepare.ts';
import { prepareContentModels, prepareWholeFileModel } from '../../training/whole-file/prepare.ts';
import { buildCli } from './cli.ts';
import { buildSite } from './site.ts';

await Promise.all([
  prepareNetworks(),
  prepareWholeFileModel(),
  prepareContentModels(),
  preparePacks(),
  prepareCapaRules(),
]);
await buildSite('dist/site');
await buildCli('dist/cli');
console.log('Built the site in dist/site and the command line in dist/cli.');
