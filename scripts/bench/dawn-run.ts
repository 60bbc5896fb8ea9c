// Tests both engines through Dawn, with no browser. dawn.ts bundles this into a folder that has all it needs.
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describeAgreement, enginePlot } from '../../src/lab/plots/engine-plot.ts';
import { plotSvg } from '../../src/lab/plots/svg.ts';

const here = import.meta.dirname;
const dawn: { create(flags: string[]): GPU; globals: object } = createRequire(import.meta.url)(
  './dawn.node',
);
const gpu = dawn.create([]);
Object.assign(globalThis, dawn.globals);
Object.defineProperty(globalThis, 'navigator', { value: { gpu }, configurable: true });

// tfjs looks for WebGPU as it is loaded.
const { testEngines } = await import('../../src/models/engine-test.ts');
const { gpuStarter, isSoftware } = await import('../../src/ml/webgpu.ts');

const { info } = (await gpu.requestAdapter({ powerPreference: 'high-performance' })) ?? {};
const adapter = info
  ? `${info.description || info.device}${isSoftware(info) ? ', emulated in software' : ''}`
  : 'none';
console.log(`Adapter: ${adapter}`);
const test = await testEngines(
  (path) => readFile(join(here, 'models', path)),
  gpuStarter(gpu, 'webgpu')!,
);
for (const network of test.networks) {
  const { title, wasm, webgpu } = network;
  console.log(
    `${title}: WebAssembly ${wasm.toFixed(1)} ms; WebGPU ${webgpu?.toFixed(1) ?? '-'} ms; ${describeAgreement(network)}`,
  );
}
const total = test.networks.slice(1).reduce((sum, { webgpu = 0 }) => sum + webgpu, 0);
console.log(test.note ?? `The four image networks take ${total.toFixed(0)} ms on WebGPU.`);
await writeFile(
  join(here, 'engines.svg'),
  plotSvg(enginePlot(test), `Through Dawn. Adapter: ${adapter}.`),
);
// Dawn keeps the process alive.
process.exit(test.networks.every(({ agrees }) => agrees) ? 0 : 1);
