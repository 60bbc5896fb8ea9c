// Bundles the command line.
import { chmod, copyFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { bundleForNode } from './node-bundle.ts';

const COPIED_FILES = [
  'node_modules/7z-wasm/7zz.wasm',
  'node_modules/zxing-wasm/dist/reader/zxing_reader.wasm',
  'node_modules/iced-x86/iced_x86_bg.wasm',
  'public/iced-x86-license.txt',
  'public/7-zip-license.txt',
  'node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm',
  'node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm',
];

/** Bundles every library in, so that the package has no dependencies and installs offline. */
export async function buildCli(outDir: string): Promise<void> {
  await bundleForNode({
    outDir,
    // Node parses the whole bundle at every start.
    minify: true,
    license: { fileName: 'licenses.txt' },
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: {
        bytelens: 'src/cli/main.ts',
        'family-thread': 'src/cli/family-thread.ts',
        'hash-thread': 'src/cli/hash-thread.ts',
        'scan-thread': 'src/cli/scan-thread.ts',
        'rules-thread': 'src/cli/rules-thread.ts',
        'unpack-thread': 'src/cli/unpack-thread.ts',
      },
      output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
    },
  });
  for (const file of COPIED_FILES) await copyFile(file, `${outDir}/${basename(file)}`);
  await chmod(`${outDir}/bytelens.js`, 0o755);
}
