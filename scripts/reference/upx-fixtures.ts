// Packs a program that does nothing in each of UPX's ways, into src/testing/upx-fixtures.json. It needs UPX and MinGW.
import { makeFixtures } from './make-fixtures.ts';

/** Many calls give the filters work, and the table of pointers needs relocations. */
const SOURCE = `__declspec(dllimport) unsigned __stdcall GetTickCount(void);
static int step(int a) { return a + 1; }
#define TEN(x) x x x x x x x x x x
int (*steps[])(int) = { step, step };
__declspec(dllexport) int count(int a) { TEN(TEN(TEN(a = step(a);))) return a + GetTickCount(); }
int __stdcall start(void *a, int b, void *c) { return 1; }`;

const compile = (name: string, processor: string, options = ''): string =>
  `${processor}-w64-mingw32-windres note.rc note.o && ${processor}-w64-mingw32-gcc -s -nostdlib ${options} -Wl,--dynamicbase,-e${processor === 'i686' ? '_start@12' : 'start'} -o ${name} a.c note.o -lkernel32`;

const METHODS = ['nrv2b', 'nrv2d', 'nrv2e', 'lzma'];
const packed = (name: string, methods: string[]): [string, string][] =>
  methods.map((method) => [
    `${method}-${name}`,
    `upx -qq --${method} --strip-relocs=0 -o ${method}-${name} ${name}`,
  ]);

makeFixtures(
  'src/testing/upx-fixtures.json',
  { 'a.c': SOURCE, 'note.rc': 'NOTE RCDATA { "Nothing here runs." }' },
  Object.fromEntries([
    ['x86.exe', compile('x86.exe', 'i686')],
    ['x64.exe', compile('x64.exe', 'x86_64')],
    ['x86.dll', compile('x86.dll', 'i686', '-shared')],
    ['x64.dll', compile('x64.dll', 'x86_64', '-shared')],
    ...packed('x86.exe', METHODS),
    ...packed('x64.exe', METHODS),
    ...packed('x86.dll', ['nrv2e']),
    ...packed('x64.dll', ['nrv2b']),
  ]),
);
