// Writes the file from which the product takes its behaviour rules.
import { writeFile } from 'node:fs/promises';
import { deflateRawSync } from 'node:zlib';
import type { Measured } from '../../src/checks/behaviours/packed.ts';
import type { BehaviourRule } from '../../src/checks/behaviours/rule.ts';

const PACKED = new URL('../../src/checks/behaviours/packed.json', import.meta.url);
const DECIMALS = 4;

export async function writePacked(rules: BehaviourRule[], measured: Measured): Promise<void> {
  const packed = { ...measured, rules: deflateRawSync(JSON.stringify(rules)).toString('base64') };
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : value;
  await writeFile(PACKED, `${JSON.stringify(packed, rounded, 2)}\n`);
}
