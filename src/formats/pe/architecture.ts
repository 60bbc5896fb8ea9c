// Names the processor that a program is for, which the header's Machine field alone can get wrong.
import { DamageError } from '../../bytes/damage.ts';
import { readUnsigned, type Headers } from './headers.ts';
import type { Image } from './image.ts';

const MACHINES = {
  0x14c: 'x86',
  0x8664: 'x64',
  0xaa64: 'ARM64',
  0xa641: 'ARM64EC',
  0xa64e: 'ARM64X',
  0x1c0: 'ARM',
  0x1c2: 'ARM',
  0x1c4: 'ARM',
  0x200: 'Itanium',
  0x5064: 'RISC-V',
} as const;

const CLR_FLAGS_OFFSET = 16;
const CLR = { ilOnly: 0x1, requires32Bits: 0x2, prefers32Bits: 0x2_0000 };
/** Where a 64-bit load configuration points to its hybrid (CHPE) metadata. */
const CHPE_POINTER_OFFSET = 200;
const POINTER_BYTES = 8;
const CODE_RANGE_BYTES = 8;
const MAX_CODE_RANGES = 64;
/** The two lowest bits of a range's start say what kind of code it holds. */
const CODE_KIND_MASK = 3;
const ARM64EC_CODE = 1;

export type Architecture =
  (typeof MACHINES)[keyof typeof MACHINES] | 'AnyCPU' | 'unknown processor';

/** What the Machine field says. */
export function declaredArchitecture({ coff }: Headers): Architecture {
  return MACHINES[coff.Machine as keyof typeof MACHINES] ?? 'unknown processor';
}

async function isAnyCpu(image: Image, { directories: { clr } }: Headers): Promise<boolean> {
  if (!clr) return false;
  const flags = (await image.view(clr.address + CLR_FLAGS_OFFSET, 4)).getUint32(0, true);
  // "Prefer 32-bit" sets both of the 32-bit flags.
  const only32Bits = (flags & (CLR.requires32Bits | CLR.prefers32Bits)) === CLR.requires32Bits;
  return (flags & CLR.ilOnly) !== 0 && !only32Bits;
}

/** A stray pointer is not enough: the metadata must map some of the program as ARM64EC code. */
async function holdsArm64ecCode(image: Image, headers: Headers): Promise<boolean> {
  const { format, directories, optional } = headers;
  if (format !== 'PE32+' || !directories.loadConfig) return false;
  const field = async (rva: number, width = 4): Promise<number> =>
    readUnsigned(await image.view(rva, width), 0, width);
  const config = directories.loadConfig.address;
  if ((await field(config)) < CHPE_POINTER_OFFSET + POINTER_BYTES) return false;
  const pointer = await field(config + CHPE_POINTER_OFFSET, POINTER_BYTES);
  if (pointer === 0) return false;
  const metadata = pointer - optional.ImageBase;
  const [codeMap, count] = [await field(metadata + 4), await field(metadata + 8)];
  for (let i = 0; i < Math.min(count, MAX_CODE_RANGES); i++) {
    const range = codeMap + i * CODE_RANGE_BYTES;
    const [start, size] = [await field(range), await field(range + 4)];
    const isInside = size > 0 && start - ARM64EC_CODE + size <= optional.SizeOfImage;
    if ((start & CODE_KIND_MASK) === ARM64EC_CODE && isInside) return true;
  }
  return false;
}

/** ARM64EC programs declare x64, and .NET programs for any processor declare x86. */
export async function readArchitecture(image: Image, headers: Headers): Promise<Architecture> {
  const declared = declaredArchitecture(headers);
  try {
    if (declared === 'x86' && (await isAnyCpu(image, headers))) return 'AnyCPU';
    if (declared === 'x64' && (await holdsArm64ecCode(image, headers))) return 'ARM64EC';
    if (declared === 'ARM64' && (await holdsArm64ecCode(image, headers))) return 'ARM64X';
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
  }
  return declared;
}
