// Says in words what kind of PE file a header belongs to.
import type { Headers } from './headers.ts';
import { DLL_FLAG } from './kind.ts';

const NATIVE_SUBSYSTEM = 1;
const EFI_SUBSYSTEMS = [10, 11, 12, 13];

const MACHINES: Partial<Record<number, string>> = {
  0x14c: 'x86',
  0x8664: 'x64',
  0xaa64: 'ARM64',
  0xa641: 'ARM64EC',
  0x1c0: 'ARM',
  0x1c4: 'ARM',
  0x200: 'Itanium',
  0x5064: 'RISC-V',
};

function machineName({ coff }: Headers): string {
  return MACHINES[coff.Machine] ?? 'unknown processor';
}

function peRole({ coff, optional, directories }: Headers): string {
  if (EFI_SUBSYSTEMS.includes(optional.Subsystem)) return 'EFI program';
  if (optional.Subsystem === NATIVE_SUBSYSTEM) return 'Windows driver or native program';
  const platform = directories.clr ? '.NET' : 'Windows';
  return `${platform} ${coff.Characteristics & DLL_FLAG ? 'library' : 'program'}`;
}

export function describePe(headers: Headers): string {
  return `${peRole(headers)} (${machineName(headers)})`;
}
