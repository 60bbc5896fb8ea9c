import { fileTypeFromBuffer } from 'file-type/core';
import { ZIP_TYPE } from './archive/limits.ts';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Headers } from './pe/headers.ts';
import { DLL_FLAG } from './pe/kind.ts';
import { textUpToZero } from '../bytes/reader.ts';

const SNIFF_BYTES = 8192;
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

const ARCHIVES = ['zip', '7z', 'rar', 'tar', 'tar.gz', 'gz', 'bz2', 'xz', 'zst', 'cab', 'arj'];
const NAMED_TYPES: Partial<Record<string, string>> = {
  exe: 'DOS or 16-bit program',
  elf: 'Linux program (ELF)',
  macho: 'macOS program (Mach-O)',
  cfb: 'Windows installer (MSI) or old Office document',
  lnk: 'Windows shortcut',
  apk: 'Android app',
  jar: 'Java archive',
  dmg: 'macOS disk image',
  pdf: 'PDF document',
  ...Object.fromEntries(ARCHIVES.map((ext) => [ext, `${ext.toUpperCase()} archive`])),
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

export const TEXT_TYPE = 'Text or script';

/** What a file that is no PE seems to be, from its first bytes. */
export async function describeOther(source: ByteSource, name = ''): Promise<string> {
  if (source.size === 0) return 'Empty file';
  const head = await source.read(0, SNIFF_BYTES);
  // The library throws where a format's own structure breaks off; that is just an unknown type.
  const known = await fileTypeFromBuffer(head).catch(() => undefined);
  const isText = head.every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d));
  if (!known || (known.ext === 'exe' && isText)) return isText ? TEXT_TYPE : 'Unknown data';
  // Windows opens any ZIP container of that name as a folder, whatever its first member suggests.
  if (/\.zip$/i.test(name) && textUpToZero(head.subarray(0, 2)) === 'PK') return ZIP_TYPE;
  const media = /^(image|audio|video|font)\//.exec(known.mime)?.[1];
  return NAMED_TYPES[known.ext] ?? `${known.ext.toUpperCase()} ${media ?? 'file'}`;
}
