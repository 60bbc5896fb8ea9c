import { prepareNetworks } from '../../training/networks/prepare.ts';
import { buildCli } from './cli.ts';
import { buildSite } from './site.ts';

await prepareNetworks();
await buildSite('dist/site');
await buildCli('dist/cli');
console.log('Built the site in dist/site and the command line in dist/cli.');
