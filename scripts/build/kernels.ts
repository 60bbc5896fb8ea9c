// Compiles kernels/ to WebAssembly, as a module that the source imports. It runs before anything else does.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildIced } from './iced.ts';

const FOLDER = 'kernels/built';
const BUILT = `${FOLDER}/module.ts`;
const OPTIONS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--use', 'abort='];

/** The exports' types, from the compiler's own declarations. */
function typesOf(declarations: string): string {
  const exported = declarations.matchAll(/export (function|const) (\w+)(?:(\(.*\): \w+);|: \{)/g);
  return [...exported]
    .map(
      ([, kind, name, signature]) => name + (kind === 'const' ? ': { value: number }' : signature),
    )
    .join(';\n');
}

export default function buildKernels(): void {
  const sources = readdirSync('kernels').filter((name) => name.endsWith('.ts'));
  const hash = createHash('sha256').update(readFileSync('scripts/build/kernels.ts'));
  for (const name of sources.sort()) hash.update(readFileSync(`kernels/${name}`));
  const heading = `// Built from sources with the hash ${hash.digest('hex')}.\n`;
  if (existsSync(BUILT) && readFileSync(BUILT, 'utf8').startsWith(heading)) return;

  const { resolve } = createRequire(import.meta.url);
  const outputs = ['--outFile', `${FOLDER}/raw.wasm`, '--bindings', 'raw'];
  const command = [
    resolve('assemblyscript/bin/asc.js'),
    'kernels/index.ts',
    ...outputs,
    ...OPTIONS,
  ];
  execFileSync(process.execPath, command, { stdio: 'inherit' });
  const types = typesOf(readFileSync(`${FOLDER}/raw.d.ts`, 'utf8'));
  const base64 = readFileSync(`${FOLDER}/raw.wasm`, 'base64');
  writeFileSync(
    BUILT,
    `${heading}export interface Kernels {\nmemory: WebAssembly.Memory;\n${types};\n}\nexport const WASM: string = '${base64}';\n`,
  );
}

if (process.argv[1] === import.meta.filename) {
  buildIced();
  buildKernels();
}
