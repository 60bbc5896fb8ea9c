// What a header's time stamp means, if anything.
import { formatHex } from '../../../common/format.ts';
import { REPRODUCIBLE, type DebugEntry } from './debug.ts';
import type { BuildTime } from './evidence.ts';

/** Every program from Delphi 4 to 2006 says 19 June 1992. */
const DELPHI_STAMP = 0x2a425e19;
const UNSET = [0, 0xffff_ffff];
/** No PE file is older than Windows NT's previews. */
const EARLIEST = Date.UTC(1992, 0) / 1000;
/** From 2038 on. .NET compilers set this bit to mark a hash. */
const HIGH_BIT = 0x8000_0000;

export function describeBuildTime(stamp: number, debug: DebugEntry[]): BuildTime {
  const undated = (kind: BuildTime['kind'], summary: string): BuildTime => ({
    kind,
    date: null,
    summary,
  });
  if (UNSET.includes(stamp)) {
    return undated('placeholder', 'No build time is recorded, which is usual for some compilers.');
  }
  if (debug.some(({ type }) => type === REPRODUCIBLE)) {
    const summary = `The time stamp (${formatHex(stamp)}) is a hash, not a date, as is usual in a reproducible build.`;
    return undated('hash', summary);
  }
  if (stamp === DELPHI_STAMP) {
    return undated('placeholder', 'The time stamp is the fixed one of older Delphi compilers.');
  }
  if (stamp < EARLIEST || stamp >= HIGH_BIT) {
    const summary = `The time stamp (${formatHex(stamp)}) is no likely date. Reproducible builds put a hash or a constant here.`;
    return undated('implausible', summary);
  }
  const date = new Date(stamp * 1000).toISOString().replace('.000', '');
  const summary = `It says that it was built on ${date.split('T')[0]}. Its maker can set any date.`;
  return { kind: 'date', date, summary };
}
