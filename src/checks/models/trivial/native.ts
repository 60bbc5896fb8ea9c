// A small C program that imports nothing but its start-up code, text, the console and a message box.
import { sum } from 'd3-array';
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { asText, viewOf } from '../../../bytes/bytes.ts';
import { Reader } from '../../../bytes/reader.ts';
import { KIB } from '../../../common/sizes.ts';
import { readUnsigned } from '../../../formats/pe/headers.ts';
import { Image } from '../../../formats/pe/image.ts';
import type { Pe } from '../../../formats/pe/parse.ts';
import type { Section } from '../../../formats/pe/sections.ts';

/** MinGW's `printf` alone takes 30 KiB. */
const MAX_CODE_BYTES = 48 * KIB;
const MAX_DATA_BYTES = 24 * KIB;
const MAX_ADDRESS_TABLE_BYTES = 2 * KIB;
const HINT_BYTES = 2;
/** `jmp [address]`, through which calls to an import may go. */
const THUNK_OPCODE = 0xff25;

const SYSTEM_LIBRARIES = /^(kernel32|user32|msvcrt|ucrtbase|vcruntime140|api-ms-win-crt-.*)\.dll$/i;
const OUTPUT = /printf|put[cs]|fwrite|WriteConsole|MessageBox/;

/** None of these opens a file, starts code, reaches another process or makes memory executable. */
const HARMLESS = new Set(
  `DeleteCriticalSection EnterCriticalSection ExitProcess FreeLibrary GetCurrentProcess
  GetCurrentProcessId GetCurrentThreadId GetLastError
  GetStartupInfoA GetStartupInfoW GetStdHandle GetSystemTimeAsFileTime GetTickCount
  InitializeCriticalSection InitializeSListHead IsDBCSLeadByteEx IsDebuggerPresent
  IsProcessorFeaturePresent LeaveCriticalSection MessageBoxA MessageBoxW MultiByteToWideChar
  QueryPerformanceCounter RtlAddFunctionTable RtlCaptureContext RtlLookupFunctionEntry
  RtlVirtualUnwind SetUnhandledExceptionFilter Sleep TerminateProcess TlsGetValue
  UnhandledExceptionFilter VirtualQuery WideCharToMultiByte WriteConsoleA WriteConsoleW

  abort atexit atoi calloc exit fflush fprintf fputc fputs free fwrite getc getchar localeconv
  malloc memcmp memcpy memmove memset printf putchar puts setlocale setvbuf signal strchr strcmp
  strerror strlen strncmp terminate vfprintf wcslen

  C_specific_handler acmdln acrt_iob_func amsg_exit c_exit cexit commode configthreadlocale
  configure_narrow_argv controlfp_s crt_atexit current_exception current_exception_context errno
  except_handler4_common fmode get_initial_narrow_environment getmainargs initenv
  initialize_narrow_environment initialize_onexit_table initterm initterm_e iob iob_func
  lc_codepage_func lconv_init lock mb_cur_max mb_cur_max_func onexit p___argc p___argv p__acmdln
  p__commode p__environ p__fmode register_onexit_function register_thread_local_exe_atexit_callback
  seh_filter_exe set_app_type set_fmode set_invalid_parameter_handler set_new_mode setusermatherr
  stdio_common_vfprintf unlock`.split(/\s+/),
);

/** What a loader needs, and compilers' start-up code uses too: so often, where it leaves this text. */
const START_UP_USES = new Map([
  ['VirtualProtect', { uses: 2, mark: 'VirtualProtect failed with code' }],
  ['LoadLibraryA', { uses: 1, mark: 'libgcc_s_dw2-1.dll', only32: true }],
  ['GetModuleHandleA', { uses: 1, mark: 'libgcc_s_dw2-1.dll', only32: true }],
  ['GetModuleHandleW', { uses: 1, mark: 'InitializeSListHead' }],
  ['GetProcAddress', { uses: 1, mark: '__register_frame_info', only32: true }],
]);

/** The RVAs at which Windows puts the function's address. */
async function slotsOf(name: string, image: Image, pe: Pe): Promise<number[]> {
  const table = pe.directories.importAddress;
  if (!table || table.size > MAX_ADDRESS_TABLE_BYTES) return [];
  const width = pe.format === 'PE32+' ? 8 : 4;
  const slots: number[] = [];
  for (let slot = table.address; slot < table.address + table.size; slot += width) {
    const entry = readUnsigned(await image.view(slot, width), 0, width);
    if (entry > 0 && (await image.text(entry + HINT_BYTES)) === name) slots.push(slot);
  }
  return slots;
}

/** A stretch of the program, with the RVA at which it is loaded. */
interface Loaded {
  bytes: Uint8Array;
  address: number;
  isCode: boolean;
}

/** Where `bytes` name the RVA, by its address or, as code does, by its distance. */
function mentionsOf(target: number, { bytes, address, isCode }: Loaded, pe: Pe): number[] {
  const view = viewOf(bytes);
  const absolute = (pe.optional.ImageBase + target) >>> 0;
  const places: number[] = [];
  for (let at = 0; at + 4 <= bytes.length; at++) {
    const isRelative = isCode && address + at + 4 + view.getInt32(at, true) === target;
    if (isRelative || view.getUint32(at, true) === absolute) places.push(at);
  }
  return places;
}

/** A pointer counts as a use, as does each call through a thunk. */
function countUses(slot: number, parts: Loaded[], pe: Pe): number {
  const count = (target: number): number => sum(parts, (it) => mentionsOf(target, it, pe).length);
  const jumps = parts.flatMap((part) =>
    mentionsOf(slot, part, pe)
      .filter((at) => at >= 2 && viewOf(part.bytes).getUint16(at - 2) === THUNK_OPCODE)
      .map((at) => part.address + at - 2),
  );
  // The linker adds one thunk, used or not. Any other such jump ends a function.
  return count(slot) - Math.min(1, jumps.length) + sum(jumps, count);
}

export async function isTrivialNative(source: ByteSource, pe: Pe, code: Section): Promise<boolean> {
  const data = pe.sections.filter((it) => it !== code && !it.name.startsWith('.debug'));
  const dataBytes = sum(data, ({ rawSize }) => rawSize);
  const names = pe.imports.flatMap(({ functions }) => functions);
  const risky = names.filter((name) => !HARMLESS.has(name.replace(/^_+/, '')));
  const mayBeTrivial =
    code.rawSize <= MAX_CODE_BYTES &&
    dataBytes <= MAX_DATA_BYTES &&
    // With no way to speak, it must be finding its functions by itself.
    names.some((name) => OUTPUT.test(name)) &&
    pe.imports.every(({ dll }) => SYSTEM_LIBRARIES.test(dll)) &&
    risky.length <= START_UP_USES.size;
  if (!mayBeTrivial) return false;

  const load = async ({ offset, rawSize, virtualAddress }: Section): Promise<Loaded> => ({
    bytes: await source.read(offset, rawSize),
    address: virtualAddress,
    isCode: virtualAddress === code.virtualAddress,
  });
  const parts = await Promise.all([code, ...data].map(load));
  const text = parts.map(({ bytes }) => asText(bytes)).join('');
  const image = new Image(new Reader(source), pe.sections);
  for (const name of risky) {
    const startUp = START_UP_USES.get(name);
    if (!startUp || !text.includes(startUp.mark)) return false;
    if (startUp.only32 && pe.format === 'PE32+') return false;
    const slots = await slotsOf(name, image, pe);
    if (slots.length !== 1 || countUses(slots[0], parts, pe) > startUp.uses) return false;
  }
  return true;
}
