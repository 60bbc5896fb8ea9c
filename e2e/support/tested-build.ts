// The build that the browser tests drive always has rule packs, since the one that ships does.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { buildSite } from '../../scripts/build/site.ts';
import { CAPA_FILE } from '../../src/code/capa/rules.ts';
import { packOfRules } from '../../training/capa/testing.ts';
import { preparePacks } from '../../training/packs/prepare.ts';
import { tinyPacks, tinyRepository } from '../../training/packs/testing.ts';
import { writeFiles } from '../../training/write-files.ts';

const COPY = '.cache/tested';
export const DIST = `${COPY}/dist`;

/** Builds `root`/dist with a small pack of our own, whose list holds this certificate. */
export async function buildWithTinyPacks(root, thumbprint = '0'.repeat(40)) {
  const repository = tinyRepository(thumbprint);
  await writeFiles(`${root}/tiny`, repository);
  cpSync('public', `${root}/public`, {
    recursive: true,
    filter: (path) => !path.endsWith('packs'),
  });
  const published = tinyPacks(repository, 'https://publisher.invalid/tiny');
  await preparePacks(`${root}/public/packs`, published, { given: root });
  await writeFiles(`${root}/public`, { [CAPA_FILE]: packOfRules() });
  await buildSite(`${root}/dist/site`, `${root}/public`);
  // Another test may be packing, which builds `dist` anew.
  cpSync(root === COPY ? 'dist/cli' : `${DIST}/cli`, `${root}/dist/cli`, { recursive: true });
}

/** Works on a copy, so that our small pack never ends up in `dist`. */
export default async function prepareTestedBuild() {
  rmSync(COPY, { recursive: true, force: true });
  if (existsSync('dist/site/packs/index.json')) cpSync('dist', DIST, { recursive: true });
  else await buildWithTinyPacks(COPY);
}
