// Which ordinary files a header is compared with, and which headers say nothing.
import { KIB } from '../../common/sizes.ts';
import { isDotnet, type HeaderVector } from './header-vector.ts';

export type ProgramKind = 'gui-exe' | 'console-exe' | 'dotnet' | 'dll';

export const DLL_FLAG = 0x2000;
export const MACHINE = { x86: 0x14c, x64: 0x8664 };
export const SUBSYSTEM = { windows: 2, console: 3 };

/** Go's runtime alone is larger than `leastCode`. */
const GO_HEADER = { linker: 3, leastCode: 256 * KIB };

/** The kinds of program of which the models have met almost no malware. */
export type UntrainedTarget =
  | 'driver'
  | 'posix'
  | 'windows-ce'
  | 'efi'
  | 'xbox'
  | 'boot'
  | 'other-subsystem'
  | 'arm32'
  | 'arm64'
  | 'arm64ec'
  | 'itanium'
  | 'other-processor';

const OTHER_SUBSYSTEMS: Partial<Record<number, UntrainedTarget>> = {
  1: 'driver',
  7: 'posix',
  9: 'windows-ce',
  10: 'efi',
  11: 'efi',
  12: 'efi',
  13: 'efi',
  14: 'xbox',
  16: 'boot',
};

const OTHER_MACHINES: Partial<Record<number, UntrainedTarget>> = {
  0x1c0: 'arm32',
  0x1c2: 'arm32',
  0x1c4: 'arm32',
  0x200: 'itanium',
  0xa641: 'arm64',
  0xa64e: 'arm64',
  0xaa64: 'arm64',
};

/** Which ordinary files this one is compared with. A .NET library counts as a DLL. */
export function kindOf(header: HeaderVector): ProgramKind {
  if (header.Characteristics & DLL_FLAG) return 'dll';
  if (isDotnet(header)) return 'dotnet';
  return header.Subsystem === SUBSYSTEM.console ? 'console-exe' : 'gui-exe';
}

/** Null for a program of the kinds that the models were trained on. */
export function untrainedTarget({ Machine, Subsystem }: HeaderVector): UntrainedTarget | null {
  if (!Object.values(SUBSYSTEM).includes(Subsystem)) {
    return OTHER_SUBSYSTEMS[Subsystem] ?? 'other-subsystem';
  }
  if (Object.values(MACHINE).includes(Machine)) return null;
  return OTHER_MACHINES[Machine] ?? 'other-processor';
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
