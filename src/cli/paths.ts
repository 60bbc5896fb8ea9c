// Where the site, the bundle and the models lie.
import { fileURLToPath } from 'node:url';

// This file runs from src/cli, and bundled from dist/cli: both lie two folders below the root.
const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const BUNDLE_FOLDER = fromRoot('dist/cli');
export const SITE_FOLDER = fromRoot('dist/site');
export const MODELS_FOLDER = fromRoot(import.meta.env?.PROD ? 'dist/site/models' : 'public/models');
