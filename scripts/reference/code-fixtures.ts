// Compiles programs that only return, and asks capa what our sample rules find in their unused functions.
// It writes src/testing/compiled-fixtures.json, and needs MinGW, Mono's mcs and flare-capa.
import { SAMPLE_CAPA_RULES } from '../../src/testing/capa-rules.ts';
import { makeFixtures } from './make-fixtures.ts';

const C = `#define EXPORT __declspec(dllexport) __attribute__((noinline))
int __stdcall DeleteFileA(const char *); __declspec(dllimport) void __stdcall Sleep(unsigned);
static const unsigned char table[] = { 1, 0xf2, 3, 0xf4, 5, 0xf6, 7, 0xf8 };
EXPORT void use(const void *a) { __asm__ volatile("" :: "r"(a) : "memory"); }
static __attribute__((noinline)) int tidy(void) { return DeleteFileA("roses in the garden") + 1; }
EXPORT int (*pointer)(void) = tidy;
EXPORT int choose(int a) { switch (a) {
  case 0: use(L"red tulips"); return 3; case 1: use(table); return 9; case 2: Sleep(1); return 4;
  case 3: Sleep(0x1234); return 1; case 4: Sleep(7); return 8; case 5: return 77; } return 0; }
EXPORT int scramble(unsigned char *a, int n) { do *a++ ^= 0x5a; while (--n); return *(int *)(a + 0x3f4); }
EXPORT void build(void) { volatile unsigned a[6];
  a[0] = 0x70747468; a[1] = 0x2f2f3a73; a[2] = 0x6e692e61; a[3] = 0x696c6176; a[4] = 0x61612f64; a[5] = 0; use((void *)a); }
int start(void) { return 0; }`;

const CSHARP = `using System.Runtime.InteropServices;
class Sample {
  [DllImport("user32.dll")] static extern int MessageBoxW(int a, int b, int c, int d);
  [DllImport("user32.dll")] static extern int GetAsyncKeyState(int a);
  static void Tidy() { System.IO.File.Delete("roses in the garden"); }
  static string Greet(long a) { switch (a) { case 0: case 2: return "red tulips"; case 1: MessageBoxW(0, 0, 0, 0); break; } return System.Environment.UserName; }
  static void Main() {}
}`;

const ANSWER = `import json, sys
rules = json.load(sys.stdin)["rules"]
place = lambda at: sum(at["value"]) if isinstance(at["value"], list) else at["value"]
print(json.dumps({name: sorted(place(at) for at, _ in rule["matches"] if "value" in at) for name, rule in rules.items()
  if not rule["meta"]["lib"] and not rule["meta"]["is_subscope_rule"]}))`;

const compile = (name: string, processor: string, entry: string): string =>
  `${processor}-w64-mingw32-gcc -w -s -O1 -nostdlib -Wl,--dynamicbase,-e${entry} -o ${name} a.c -lkernel32`;
const PROGRAMS = {
  'x86.exe': compile('x86.exe', 'i686', '_start'),
  'x64.exe': compile('x64.exe', 'x86_64', 'start'),
  'managed.exe': 'mcs -warn:0 -out:managed.exe a.cs',
};
const answers = Object.keys(PROGRAMS).map((name) => [
  `${name}.json`,
  `mkdir -p rules none && cp *.yml rules && capa -qj -r rules -s none ${name} | python3 answer.py > ${name}.json`,
]);

makeFixtures(
  'src/testing/compiled-fixtures.json',
  { 'a.c': C, 'a.cs': CSHARP, 'answer.py': ANSWER, ...Object.fromEntries(SAMPLE_CAPA_RULES) },
  { ...PROGRAMS, ...Object.fromEntries(answers) },
);
