// iced-x86 is published only for Node, where it reads its WebAssembly from disk. This makes a module of it that is handed those bytes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const FOLDER = 'kernels/built';

export function buildIced(): void {
  const read = (name: string): string =>
    readFileSync(createRequire(import.meta.url).resolve(`iced-x86/${name}`), 'utf8');
  const body = read('iced_x86.js').replace(/^const .* = require\(.*$/gm, '');
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(
    `${FOLDER}/iced.js`,
    `export function loadIced(bytes) {\nconst module = { exports: {} };\n${body}\nreturn module.exports;\n}\n`,
  );
  writeFileSync(
    `${FOLDER}/iced.d.ts`,
    "export function loadIced(bytes: Uint8Array): typeof import('iced-x86');\n",
  );
}
