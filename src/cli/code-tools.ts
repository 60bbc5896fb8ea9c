// The check behind `scan --code`, with the x86 decoder and capa's rules from this copy's own files.
import { existsSync, readFileSync } from 'node:fs';
import { CAPA_FILE } from '../code/capa/rules.ts';
import { CodeReader, loadCodeTools, type CodeTools } from '../code/reader.ts';
import type { Checks } from '../scan/checks.ts';
import { packageFile, SITE_FOLDER } from './paths.ts';

function localCodeTools(): CodeTools {
  const decoder = packageFile('iced-x86/iced_x86_bg.wasm');
  const rules = `${SITE_FOLDER}/${CAPA_FILE}`;
  return loadCodeTools(readFileSync(decoder), existsSync(rules) ? readFileSync(rules) : undefined);
}

export function codeCheck(): NonNullable<Checks['readCode']> {
  const tools = localCodeTools();
  return (source) => {
    const reader = new CodeReader(tools);
    return reader.read(source).finally(() => reader.free());
  };
}
