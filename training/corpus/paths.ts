// Where the corpus's lists, table and cached files are.
import { fileURLToPath } from 'node:url';

export function inProject(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export const PACKAGE_LIST = inProject('corpus/packages.txt');
export const HEADER_TABLE = inProject('corpus/headers.csv');
export const CACHE = inProject('.cache/corpus');
export const FILES = inProject('.cache/corpus/files');
export const SAMPLES = inProject('corpus/samples');
export const VENDOR_RULES = inProject('corpus/vendored.txt');
