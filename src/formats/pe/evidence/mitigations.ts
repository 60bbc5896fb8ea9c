// Which defences against exploits a program has.
import { readUnsigned, type Headers } from '../headers.ts';
import type { Image } from '../image.ts';
import { DLL_FLAG, MACHINE } from '../kind.ts';
import type { Reader } from '../../../bytes/reader.ts';
import { EXTENDED_FLAGS, type DebugEntry } from './debug.ts';
import type { Mitigation } from './evidence.ts';

const FLAGS = { highEntropy: 0x20, dynamicBase: 0x40, nx: 0x100, noSeh: 0x400, guard: 0x4000 };
const RELOCATIONS_STRIPPED = 0x1;
const GUARD_INSTRUMENTED = 0x100;
const CET_COMPATIBLE = 0x1;

/** Offsets in the load configuration, whose first field says how much of it there is. */
const LOAD_CONFIG = {
  PE32: { width: 4, cookie: 60, handlers: 64, guardFlags: 88 },
  'PE32+': { width: 8, cookie: 88, handlers: 96, guardFlags: 144 },
};

/** The protections that the header's flags alone do not show. */
export interface Guards {
  cookie?: boolean;
  safeHandlers?: boolean;
  instrumented?: boolean;
  shadowStack?: boolean;
}

export async function readGuards(image: Image, { format, directories }: Headers): Promise<Guards> {
  if (!directories.loadConfig) return {};
  const { address } = directories.loadConfig;
  const { width, cookie, handlers, guardFlags } = LOAD_CONFIG[format];
  const size = (await image.view(address, 4)).getUint32(0, true);
  const field = async (at: number, bytes: number): Promise<number> =>
    at + bytes > size ? 0 : readUnsigned(await image.view(address + at, bytes), 0, bytes);
  return {
    cookie: (await field(cookie, width)) !== 0,
    safeHandlers: (await field(handlers, width)) !== 0,
    instrumented: ((await field(guardFlags, 4)) & GUARD_INSTRUMENTED) !== 0,
  };
}

export async function hasShadowStack(reader: Reader, debug: DebugEntry[]): Promise<boolean> {
  const flags = debug.find(({ type }) => type === EXTENDED_FLAGS);
  return !!flags && ((await reader.view(flags.offset, 1)).getUint8(0) & CET_COMPATIBLE) !== 0;
}

export function listMitigations(headers: Headers, guards: Guards): Mitigation[] {
  const { format, coff, optional, directories } = headers;
  const has = (flag: number): boolean => (optional.DllCharacteristics & flag) !== 0;
  const isWide = format === 'PE32+';
  const isNative = !directories.clr;
  const isRelocated = has(FLAGS.dynamicBase) && !(coff.Characteristics & RELOCATIONS_STRIPPED);
  const all: (Mitigation & { applies: boolean })[] = [
    { id: 'aslr', applies: true, enabled: isRelocated },
    {
      id: 'high-entropy',
      applies: isWide && !(coff.Characteristics & DLL_FLAG),
      enabled: isRelocated && has(FLAGS.highEntropy),
    },
    { id: 'dep', applies: true, enabled: isWide || has(FLAGS.nx) },
    { id: 'cfg', applies: isNative, enabled: has(FLAGS.guard) && !!guards.instrumented },
    { id: 'cookie', applies: isNative, enabled: !!guards.cookie },
    {
      id: 'safe-seh',
      applies: isNative && coff.Machine === MACHINE.x86,
      enabled: has(FLAGS.noSeh) || !!guards.safeHandlers,
    },
    {
      id: 'shadow-stack',
      applies: isNative && Object.values(MACHINE).includes(coff.Machine),
      enabled: !!guards.shadowStack,
    },
  ];
  return all.filter(({ applies }) => applies).map(({ id, enabled }) => ({ id, enabled }));
}
