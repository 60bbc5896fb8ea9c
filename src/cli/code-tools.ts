// The decoder and capa's rules, from this copy's own files.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { CAPA_FILE } from '../code/capa/rules.ts';
import { CodeReader, loadCodeTools, type CodeTools } from '../code/reader.ts';
import type { Checks } from '../scan/checks.ts';
import { BUNDLE_FOLDER, SITE_FOLDER } from './paths.ts';

export function localCodeTools(): CodeTools {
  const decoder = import.meta.env?.PROD
    ? `${BUNDLE_FOLDER}/iced_x86_bg.wasm`
    : createRequire(import.meta.url).resolve('iced-x86/iced_x86_bg.wasm');
  const rules = `${SITE_FOLDER}/${CAPA_FILE}`;
  return loadCodeTools(readFileSync(decoder), existsSync(rules) ? readFileSync(rules) : undefined);
}

export function codeCheck(tools = localCodeTools()): NonNullable<Checks['readCode']> {
  return (source) => {
    const reader = new CodeReader(tools);
    return reader.read(source).finally(() => reader.free());
  };
}
