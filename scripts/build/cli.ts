import { chmod, copyFile } from 'node:fs/promises';
import { build } from 'vite';

const WASM = 'tfjs-backend-wasm-simd.wasm';

/** Bundles every library in, so that the package has no dependencies and installs offline. */
export async function buildCli(outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { noExternal: true },
    // tfjs looks for its WebAssembly beside the script.
    define: { __dirname: 'import.meta.dirname' },
    build: {
      ssr: 'src/cli/main.ts',
      outDir,
      target: 'node20',
      license: { fileName: 'licenses.txt' },
      rolldownOptions: {
        output: { entryFileNames: 'bytelens.js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  await copyFile(
    new URL(import.meta.resolve(`@tensorflow/tfjs-backend-wasm/dist/${WASM}`)),
    `${outDir}/${WASM}`,
  );
  await chmod(`${outDir}/bytelens.js`, 0o755);
}
