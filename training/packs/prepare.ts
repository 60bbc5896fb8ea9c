// Puts the rule packs and the list of abused certificates among the site's files, if they can be had.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { WASM } from '../../kernels/built/module.ts';
import {
  licenceFile,
  PACK_INDEX,
  packFile,
  PACKS_FOLDER,
  type PackInfo,
} from '../../src/checks/rules/packs/pack.ts';
import { InputError } from '../../src/common/errors.ts';
import { warnIfMissing, type ObtainOptions } from '../obtain.ts';
import { writeFiles } from '../write-files.ts';
import { convertCertificates, convertRules } from './convert.ts';
import dropped from './dropped.json' with { type: 'json' };
import { PUBLISHED_PACKS, type Published } from './published.ts';
import { obtainSource, type SourceFiles } from './source-files.ts';

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
export const PUBLIC_PACKS = fromHere(`../../public/${PACKS_FOLDER}`);

/** A pack whose n-grams came from other code would miss matches, so the code is part of its origin. */
function originOf({ sha256 }: Published): string {
  const hash = createHash('sha256').update(sha256);
  for (const folder of ['.', '../../src/checks/rules/packs'].map(fromHere)) {
    for (const name of readdirSync(folder).sort()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.update(WASM).digest('hex');
}

export function licenceOf(pack: Published, files: SourceFiles): string {
  return [
    `${pack.title}, from ${pack.home} at revision ${pack.revision}, under ${pack.licence}.`,
    'Changed by Bytelens: a selection, without comments, compressed.',
    '',
    new Map(files).get(pack.licenceFile),
  ].join('\n');
}

async function convert(
  pack: Published,
  folder: string,
  options?: ObtainOptions,
): Promise<PackInfo> {
  const { id, title, home, licence, date } = pack;
  const files = await obtainSource(pack, options);
  const content = pack.factsOf
    ? convertRules(pack, files, new Set(Object.keys(dropped)))
    : convertCertificates(pack, files);
  await writeFiles(folder, {
    [packFile(id)]: gzipSync(JSON.stringify(content)),
    [licenceFile(id)]: licenceOf(pack, files),
  });
  const [holds, count] =
    'rules' in content
      ? (['rules', content.rules.length] as const)
      : (['certificates', Object.keys(content.certificates).length] as const);
  return { id, holds, title, home, licence, date, count, origin: originOf(pack) };
}

/** Returns those that the build has. Whatever is lacking costs one line in all. */
export async function preparePacks(
  folder = PUBLIC_PACKS,
  published = PUBLISHED_PACKS,
  options?: ObtainOptions,
): Promise<PackInfo[]> {
  const index = join(folder, PACK_INDEX);
  const earlier: PackInfo[] = existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')) : [];
  const missing: string[] = [];
  let failure: Error | undefined;
  const prepared = published.map(async (pack): Promise<PackInfo[]> => {
    const paths = [packFile, licenceFile].map((name) => join(folder, name(pack.id)));
    const current = earlier.find(({ origin }) => origin === originOf(pack));
    if (current && paths.every(existsSync)) return [current];
    try {
      return [await convert(pack, folder, options)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      missing.push(pack.title);
      failure ??= error;
      for (const path of paths) await rm(path, { force: true });
      return [];
    }
  });
  const packs = (await Promise.all(prepared)).flat();
  if (packs.length > 0) await writeFiles(folder, { [PACK_INDEX]: JSON.stringify(packs) });
  else await rm(index, { force: true });
  const loss = `Built without the rule packs of ${missing.sort().join(', ')}`;
  if (failure) await warnIfMissing(loss, Promise.reject(failure));
  return packs;
}
