// A small C program that imports nothing but its start-up code, text, the console and a message box.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { asText, viewOf } from '../../../bytes/bytes.ts';
import { Reader } from '../../../bytes/reader.ts';
import { KIB } from '../../../common/sizes.ts';
import { readUnsigned } from '../../../formats/pe/headers.ts';
import { Image } from '../../../formats/pe/image.ts';
import type { Pe } from '../../../formats/pe/parse.ts';
import type { Section } from '../../../formats/pe/sections.ts';
import { branchTargets } from './branches.ts';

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
  ['LoadLibraryA', { uses: 1, mark: 'libgcc_s_dw2-1.dll' }],
  ['GetModuleHandleA', { uses: 1, mark: 'libgcc_s_dw2-1.dll' }],
  ['GetModuleHandleW', { uses: 1, mark: '' }],
  ['GetProcAddress', { uses: 1, mark: '__register_frame_info' }],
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

/** The places in the code that use the address in `slot`, directly or through a thunk. */
function countUses(slot: number, code: Uint8Array, codeAddress: number, pe: Pe): number {
  const view = viewOf(code);
  const branches = branchTargets(code);
  let uses = 0;
  for (let at = 2; at + 4 <= code.length; at++) {
    const address =
      pe.format === 'PE32+'
        ? codeAddress + at + 4 + view.getInt32(at, true)
        : view.getUint32(at, true) - pe.optional.ImageBase;
    if (address !== slot) continue;
    const isThunk = view.getUint16(at - 2) === THUNK_OPCODE;
    uses += isThunk ? branches.filter((target) => target === at - 2).length : 1;
  }
  return uses;
}

export async function isTrivialNative(source: ByteSource, pe: Pe, code: Section): Promise<boolean> {
  const data = pe.sections.filter(({ name }) => name !== code.name && !name.startsWith('.debug'));
  const dataBytes = data.reduce((sum, { rawSize }) => sum + rawSize, 0);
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

  const read = ({ offset, rawSize }: Section): Promise<Uint8Array> => source.read(offset, rawSize);
  const text = (await Promise.all(data.map(read))).map(asText).join('');
  const image = new Image(new Reader(source), pe.sections);
  for (const name of risky) {
    const startUp = START_UP_USES.get(name);
    if (!startUp || !text.includes(startUp.mark)) return false;
    const slots = await slotsOf(name, image, pe);
    if (slots.length !== 1) return false;
    if (countUses(slots[0], await read(code), code.virtualAddress, pe) > startUp.uses) return false;
  }
  return true;
}
