// Makes a folder that tests both engines with nothing but Node, packs it for another machine, and runs it here.
// DAWN_PLATFORM, such as win32-x64 or darwin-universal, packs it for another system instead.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { create } from 'tar';
import { formatSize } from '../../src/common/format.ts';
import { TESTED_IDS } from '../../src/models/engine-test.ts';
import { SCRATCH } from './measure.ts';
import { bundleForNode } from '../build/node-bundle.ts';

/** It is large and only this benchmark needs it, so it is not a dependency of the project. */
const DAWN = 'webgpu@0.6.2';
const [INSTALLED, NAME] = [`${SCRATCH}/dawn`, 'bytelens-engines'];
const FOLDER = `${SCRATCH}/${NAME}`;
const OWN_PLATFORM = `${process.platform}-${process.platform === 'darwin' ? 'universal' : process.arch}`;
const WASM = 'tfjs-backend-wasm-simd.wasm';

export async function dawnEngines(): Promise<void> {
  const platform = process.env.DAWN_PLATFORM ?? OWN_PLATFORM;
  const binary = `${INSTALLED}/node_modules/webgpu/dist/${platform}/dawn.node`;
  if (!existsSync(binary))
    execFileSync('npm', ['install', '--ignore-scripts', '--prefix', INSTALLED, DAWN], {
      stdio: 'inherit',
    });
  await bundleForNode({
    outDir: FOLDER,
    emptyOutDir: true,
    rolldownOptions: {
      input: { run: 'scripts/bench/dawn-run.ts' },
      output: { chunkFileNames: '[name].js' },
    },
  });
  writeFileSync(`${FOLDER}/package.json`, '{ "type": "module" }\n');
  cpSync(binary, `${FOLDER}/dawn.node`);
  cpSync(`node_modules/@tensorflow/tfjs-backend-wasm/dist/${WASM}`, `${FOLDER}/${WASM}`);
  for (const id of TESTED_IDS)
    cpSync(`public/models/${id}`, `${FOLDER}/models/${id}`, { recursive: true });
  const file = `${FOLDER}.tgz`;
  await create({ gzip: true, file, cwd: SCRATCH }, [NAME]);
  console.log(
    `${file} (${formatSize(statSync(file).size)}) runs on ${platform} with: node ${NAME}/run.js`,
  );
  if (platform === OWN_PLATFORM)
    process.exitCode =
      spawnSync(process.execPath, [`${FOLDER}/run.js`], { stdio: 'inherit' }).status ?? 1;
}
