// Sets the thresholds by which the two models' scores become alarms, and measures the result.
import { join } from 'node:path';
import { CALIBRATION } from '../../src/checks/models/calibration.ts';
import { localModels } from '../../src/cli/local-models.ts';
import '../../src/cli/native-hashes.ts';
import { loadPacks } from '../../src/cli/rules-packs.ts';
import { InputError } from '../../src/common/errors.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { buildChecks } from '../../src/scan/checks.ts';
import type { TrainOptions } from '../options.ts';
import { writeFormatted } from '../write-formatted.ts';
import { calibrate, falseAlarmsOf } from './calibrate.ts';
import { card } from './card.ts';
import { gatherCases } from './cases.ts';
import { judgeAll } from './outcomes.ts';

async function save(path: string, text: string): Promise<void> {
  await writeFormatted(path, text);
  console.error(`verdict: wrote ${path}`);
}

export async function calibrateVerdict({ data }: TrainOptions): Promise<void> {
  await startWasm();
  const packs = await loadPacks();
  if (!packs)
    throw new InputError('The verdict is measured with the rule packs. Build with them first.');
  const checks = buildChecks({ ...(await localModels()), ...packs.checks });
  try {
    const cases = await gatherCases(join(data, 'images', 'backdoors'), checks);
    // The scans that follow use the new thresholds.
    Object.assign(CALIBRATION, calibrate(cases.corpus));
    const outcomes = await judgeAll([...cases.corpus, ...cases.images], checks);
    CALIBRATION.falseAlarms = falseAlarmsOf(cases.corpus, outcomes);
    await save('src/checks/models/calibration.json', JSON.stringify(CALIBRATION));
    await save('src/checks/models/card.md', card(cases, outcomes));
  } finally {
    packs.end();
  }
}
