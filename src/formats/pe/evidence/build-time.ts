// What a header's time stamp means, if anything.
import { REPRODUCIBLE, type DebugEntry } from './debug.ts';
import type { BuildTime } from './evidence.ts';

/** Every program from Delphi 4 to 2006 says 19 June 1992. */
export const DELPHI_STAMP = 0x2a425e19;
const UNSET = [0, 0xffff_ffff];
/** No PE file is older than Windows NT's previews. */
const EARLIEST = Date.UTC(1992, 0) / 1000;
/** From 2038 on. .NET compilers set this bit to mark a hash. */
const HIGH_BIT = 0x8000_0000;

export function readBuildTime(stamp: number, debug: DebugEntry[]): BuildTime {
  const undated = (kind: BuildTime['kind']): BuildTime => ({ kind, date: null, stamp });
  if (UNSET.includes(stamp)) return undated('placeholder');
  if (debug.some(({ type }) => type === REPRODUCIBLE)) return undated('hash');
  if (stamp === DELPHI_STAMP) return undated('placeholder');
  if (stamp < EARLIEST || stamp >= HIGH_BIT) return undated('implausible');
  return { kind: 'date', date: new Date(stamp * 1000).toISOString().replace('.000', ''), stamp };
}
