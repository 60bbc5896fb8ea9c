// The rules as they ship: deflated, since antivirus programs quarantine files that hold such text.
import { inflateSync, strFromU8 } from 'fflate';
import { fromBase64 } from '../../bytes/bytes.ts';
import packed from './packed.json' with { type: 'json' };
import { RuleSet } from './rule-set.ts';

/** Among ordinary programs and libraries, with each publisher counting once. */
export interface Measured {
  /** By rule. */
  shares: Record<string, number>;
  /** The share whose behaviours together raise the level. */
  falseAlarmRate: number;
}

export const MEASURED: Measured = packed;

let unpacked: RuleSet | undefined;

export function shippedRules(): RuleSet {
  return (unpacked ??= new RuleSet(JSON.parse(strFromU8(inflateSync(fromBase64(packed.rules))))));
}
