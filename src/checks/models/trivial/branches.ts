// Where x86 and x64 code may call or jump to, found without decoding it.
import { viewOf } from '../../../bytes/bytes.ts';

const CALL = 0xe8;
const JUMP = 0xe9;
const BRANCH_BYTES = 5;

/** As offsets in `code`. Every byte is tried, so most of those that start no function are chance. */
export function branchTargets(code: Uint8Array, from = 0, to = code.length): number[] {
  const view = viewOf(code);
  const targets: number[] = [];
  for (let at = from; at + BRANCH_BYTES <= to; at++) {
    if (code[at] !== CALL && code[at] !== JUMP) continue;
    targets.push(at + BRANCH_BYTES + view.getInt32(at + 1, true));
  }
  return targets;
}
