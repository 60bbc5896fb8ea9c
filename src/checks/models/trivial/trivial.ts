// Whether a program's contents show that it can do next to nothing, as a hello-world's do.
// Any doubt means no. A yes withdraws a model's alarm, but alone it clears no file.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { hex } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { KIB, MIB } from '../../../common/sizes.ts';
import type { Facts } from '../../../formats/finding.ts';
import { DLL_FLAG, MACHINE } from '../../../formats/pe/kind.ts';
import type { Pe } from '../../../formats/pe/parse.ts';
import { isExecutable, isWritable } from '../../../formats/pe/sections.ts';
import { isTrivialDotnet } from './dotnet.ts';
import { isTrivialGo } from './go.ts';
import { isTrivialNative } from './native.ts';

/** Go's hello-world is the largest. */
const MAX_FILE_BYTES = 4 * MIB;
/** Room for a manifest, a version and an icon. */
const MAX_RESOURCE_BYTES = 16 * KIB;
/** Data Execution Prevention, which 64-bit programs always have. */
const NX_COMPAT = 0x100;

/** How shellcode reaches Windows without imports, as hexadecimal digits. */
const WAYS_ROUND_IMPORTS = [
  // The process's list of libraries: fs:[30h] and gs:[60h], by address or through a register.
  /64(?:a1|8b.[5d]|ff35)30000000|648b[4-7].30/g,
  /654[89cd](?:8b.[4c]25|a1)60000000|654[89cd]8b[4-7].(?:..)?60/g,
  // The same by way of the thread's block, fs:[18h] or gs:[30h].
  /64(?:a1|8b.[5d])18000000(?:..){0,16}8b[4-7].30|654[8c]8b.[4c]2530000000(?:..){0,24}8b[4-7].60/g,
  // Reading a library's export table: 78h or 88h into its PE header, and not off the stack.
  /8b[4-7](?:[0-367-9abef]|[4c](?!24)..)78|8b[89ab](?:[0-367-9abef]|[4c](?!24)..)88000000/g,
  // The same in two steps, as unoptimised code does it.
  /83c[0-35-7]78(?:..){0,8}8b|48(?:05|81c[0-35-7])88000000/g,
  // A system call's stub: "mov r10, rcx; mov eax", or "syscall; ret".
  /4c8bd1b8|4989cab8|0f05c3/g,
];

function goesRoundImports(code: Uint8Array): boolean {
  const digits = hex(code);
  return WAYS_ROUND_IMPORTS.some((way) =>
    [...digits.matchAll(way)].some(({ index }) => index % 2 === 0),
  );
}

/** A program with one fixed section of code, data that cannot run, and nothing added or hidden. */
function isPlainlyBuilt(pe: Pe): boolean {
  const { coff, optional, sections, regions, directories } = pe;
  const code = sections.filter(isExecutable);
  const entry = optional.AddressOfEntryPoint;
  return (
    (coff.Characteristics & DLL_FLAG) === 0 &&
    (coff.Machine === MACHINE.x64 || (optional.DllCharacteristics & NX_COMPAT) !== 0) &&
    code.length === 1 &&
    !isWritable(code[0]) &&
    // 64-bit .NET programs have no entry point of their own.
    (entry === 0 || (entry - code[0].virtualAddress) >>> 0 < code[0].rawSize) &&
    (directories.resource?.size ?? 0) <= MAX_RESOURCE_BYTES &&
    !regions.some(({ kind }) => kind === 'overlay') &&
    pe.delayImports.length + pe.damage.length + pe.missingBytes === 0
  );
}

export async function isTrivial(source: ByteSource, pe: Pe, facts: Facts = {}): Promise<boolean> {
  if (source.size > MAX_FILE_BYTES || !isPlainlyBuilt(pe)) return false;
  const [section] = pe.sections.filter(isExecutable);
  const readCode = (): Promise<Uint8Array> => source.read(section.offset, section.rawSize);
  try {
    if (facts.go) return await isTrivialGo(source, pe, facts.go, await readCode());
    const usesLittle = pe.directories.clr
      ? isTrivialDotnet(section, facts.dotnet)
      : await isTrivialNative(source, pe, section);
    return usesLittle && !goesRoundImports(await readCode());
  } catch (error) {
    // A table that leads outside the file shows nothing.
    if (error instanceof DamageError || error instanceof RangeError) return false;
    throw error;
  }
}
