// The chart of a test of the two engines.
import type { EngineTest, NetworkTimes } from '../../models/engine-test.ts';
import type { BarPlot } from './plot.ts';

export function describeAgreement({ cosine, agrees }: NetworkTimes): string {
  return cosine === undefined
    ? 'not compared'
    : `${agrees ? 'agree' : 'differ'} (${cosine.toFixed(6)})`;
}

export const enginePlot = ({ networks }: EngineTest): BarPlot => ({
  type: 'bars',
  title: 'Time for one file, on each engine',
  names: ['WebAssembly', 'WebGPU'],
  unit: 'ms',
  rows: networks.map((network) => ({
    label: `${network.title}: ${describeAgreement(network)}`,
    values: [network.wasm, network.webgpu ?? null],
  })),
});
