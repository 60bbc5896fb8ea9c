// Says in words what kind of PE file a header belongs to.
import { declaredArchitecture, type Architecture } from './architecture.ts';
import type { Headers } from './headers.ts';
import { DLL_FLAG } from './kind.ts';

const NATIVE_SUBSYSTEM = 1;
const EFI_SUBSYSTEMS = [10, 11, 12, 13];

function peRole({ coff, optional, directories }: Headers): string {
  if (EFI_SUBSYSTEMS.includes(optional.Subsystem)) return 'EFI program';
  if (optional.Subsystem === NATIVE_SUBSYSTEM) return 'Windows driver or native program';
  const platform = directories.clr ? '.NET' : 'Windows';
  return `${platform} ${coff.Characteristics & DLL_FLAG ? 'library' : 'program'}`;
}

/** From the headers alone, an x86 .NET program cannot be told from one for any processor. */
export function describePe(headers: Headers & { architecture?: Architecture }): string {
  const { architecture = !headers.directories.clr && declaredArchitecture(headers) } = headers;
  return architecture ? `${peRole(headers)} (${architecture})` : peRole(headers);
}
