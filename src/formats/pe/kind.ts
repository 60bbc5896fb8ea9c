// Which ordinary files a header is compared with, and which headers say nothing.
import { formatHex } from '../../common/format.ts';
import { KIB } from '../../common/sizes.ts';
import { isDotnet, type HeaderVector } from './header-vector.ts';

export type ProgramKind = 'gui-exe' | 'console-exe' | 'dotnet' | 'dll';

export const DLL_FLAG = 0x2000;
export const MACHINE = { x86: 0x14c, x64: 0x8664 };
export const SUBSYSTEM = { windows: 2, console: 3 };

/** Go's runtime alone is larger than `leastCode`. */
const GO_HEADER = { linker: 3, leastCode: 256 * KIB };

const EFI = 'an EFI program';
const ARM64 = 'an ARM64 program';
const ARM32 = 'a 32-bit ARM program';

const OTHER_SUBSYSTEMS: Partial<Record<number, string>> = {
  1: 'a driver or native system program',
  7: 'a POSIX program',
  9: 'a Windows CE program',
  10: EFI,
  11: EFI,
  12: EFI,
  13: EFI,
  14: 'an Xbox program',
  16: 'a Windows boot program',
};

const OTHER_MACHINES: Partial<Record<number, string>> = {
  0x1c0: ARM32,
  0x1c2: ARM32,
  0x1c4: ARM32,
  0x200: 'an Itanium program',
  0xa641: ARM64,
  0xa64e: ARM64,
  0xaa64: ARM64,
};

/** Which ordinary files this one is compared with. A .NET library counts as a DLL. */
export function kindOf(header: HeaderVector): ProgramKind {
  if (header.Characteristics & DLL_FLAG) return 'dll';
  if (isDotnet(header)) return 'dotnet';
  return header.Subsystem === SUBSYSTEM.console ? 'console-exe' : 'gui-exe';
}

/** What the file is, if the detector has seen next to no malware like it; otherwise null. */
export function untrainedTarget({ Machine, Subsystem }: HeaderVector): string | null {
  if (!Object.values(SUBSYSTEM).includes(Subsystem)) {
    return OTHER_SUBSYSTEMS[Subsystem] ?? `a program for an unusual subsystem (${Subsystem})`;
  }
  if (Object.values(MACHINE).includes(Machine)) return null;
  return OTHER_MACHINES[Machine] ?? `a program for an unusual processor (${formatHex(Machine)})`;
}

/** Go's linker writes the same header for every program, so that it tells nothing of this one. */
export function hasGoHeader(header: HeaderVector): boolean {
  return (
    header.MajorLinkerVersion === GO_HEADER.linker &&
    header.MinorLinkerVersion === 0 &&
    header.MajorImageVersion === 1 &&
    header.SizeOfCode >= GO_HEADER.leastCode
  );
}
