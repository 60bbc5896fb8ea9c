// Puts Mandiant's capa rules among the site's files, if they can be had.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { CAPA_FILE, CAPA_FOLDER } from '../../src/code/capa/rules.ts';
import { warnIfMissing, type ObtainOptions } from '../obtain.ts';
import { licenceOf } from '../packs/prepare.ts';
import type { Published } from '../packs/published.ts';
import { obtainSource } from '../packs/source-files.ts';
import { writeFiles } from '../write-files.ts';
import { convertCapaRules } from './convert.ts';

export const CAPA_RULES: Published = {
  id: 'capa',
  title: 'capa’s rules, by Mandiant and others',
  home: 'https://github.com/mandiant/capa-rules',
  revision: '801a792c60fb2c8ef79e1b5d61d7e3d2cab4d405',
  date: '2026-08-14',
  licence: 'Apache-2.0',
  licenceFile: 'LICENSE.txt',
  content: /^[^.].*\.yml$/,
  sha256: '12e822dfbc1ff7c359517b38bc26b0cb8e98b02b592a21fac772a30bc51714c2',
};

const PUBLIC = fileURLToPath(new URL('../../public', import.meta.url));
const LICENCE_FILE = `${CAPA_FOLDER}/licence.txt`;

/** Converting takes some seconds, so it is done again only for other rules or another converter. */
function originOf({ sha256 }: Published): string {
  const hash = createHash('sha256').update(sha256);
  for (const name of ['convert.ts', 'literals.ts'])
    hash.update(readFileSync(new URL(name, import.meta.url)));
  return `Origin: ${hash.digest('hex')}\n`;
}

export async function prepareCapaRules(
  root = PUBLIC,
  pack = CAPA_RULES,
  options?: ObtainOptions,
): Promise<void> {
  const [origin, licence] = [originOf(pack), join(root, LICENCE_FILE)];
  if (
    existsSync(join(root, CAPA_FILE)) &&
    existsSync(licence) &&
    readFileSync(licence, 'utf8').endsWith(origin)
  )
    return;
  await rm(join(root, CAPA_FOLDER), { recursive: true, force: true });
  const converting = obtainSource(pack, options).then((files) =>
    writeFiles(root, {
      [CAPA_FILE]: gzipSync(JSON.stringify(convertCapaRules(files))),
      [LICENCE_FILE]: `${licenceOf(pack, files)}\n${origin}`,
    }),
  );
  await warnIfMissing('Built without capa’s rules', converting);
}
