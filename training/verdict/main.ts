// Sets the thresholds by which the two models' scores become alarms, and measures the result.
import { join } from 'node:path';
import { format } from 'prettier';
import { writeWhole } from '../../src/cli/write-whole.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { inProject } from '../corpus/paths.ts';
import type { TrainOptions } from '../options.ts';
import { calibrate } from './calibrate.ts';
import { card } from './card.ts';
import { gatherCases } from './cases.ts';

async function writeFormatted(path: string, text: string): Promise<void> {
  const filepath = inProject(path);
  await writeWhole(filepath, await format(text, { filepath, printWidth: 100 }));
  console.error(`verdict: wrote ${path}`);
}

export async function calibrateVerdict({ data }: TrainOptions): Promise<void> {
  await startWasm();
  const cases = await gatherCases(join(data, 'images', 'backdoors'));
  const calibration = calibrate(cases.corpus);
  await writeFormatted('src/checks/models/calibration.json', JSON.stringify(calibration));
  await writeFormatted('src/checks/models/card.md', card(cases, calibration));
}
