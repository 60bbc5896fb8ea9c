// Where the site, the bundle and the models lie.
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from src/cli, and bundled from dist/cli: both lie two folders below the root.
const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const BUNDLE_FOLDER = fromRoot('dist/cli');
export const SITE_FOLDER = fromRoot('dist/site');
export const MODELS_FOLDER = fromRoot(import.meta.env?.PROD ? 'dist/site/models' : 'public/models');

/** The path of a package's file. The build copies it beside the bundle, which has no packages. */
export function packageFile(specifier: string): string {
  return import.meta.env?.PROD
    ? `${BUNDLE_FOLDER}/${basename(specifier)}`
    : createRequire(import.meta.url).resolve(specifier);
}
