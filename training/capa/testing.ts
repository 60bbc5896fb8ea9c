// The reader of code with our sample rules, for tests and the fuzzer.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import { loadCodeTools, type CodeTools } from '../../src/code/reader.ts';
import { SAMPLE_CAPA_RULES } from '../../src/testing/capa-rules.ts';
import type { SourceFiles } from '../packs/source-files.ts';
import { convertCapaRules } from './convert.ts';

export const packOfRules = (files = SAMPLE_CAPA_RULES): Buffer =>
  gzipSync(JSON.stringify(convertCapaRules(files)));

export function toolsWithRules(files?: SourceFiles): CodeTools {
  const decoder = createRequire(import.meta.url).resolve('iced-x86/iced_x86_bg.wasm');
  return loadCodeTools(readFileSync(decoder), packOfRules(files));
}
