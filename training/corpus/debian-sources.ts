// Small C tools and desktop games from Debian's source packages, cross-compiled with MinGW.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Origin } from './collect.ts';
import { run, type MINGW_CPUS } from './tools.ts';

interface SourcePackage {
  name: string;
  cpu: (typeof MINGW_CPUS)[number];
  /** Source files are named without `.c`. */
  programs: Record<string, string>;
  /** Compiled once, and linked into each program. */
  shared?: string;
  flags?: string;
  /** Where the sources are, if not at the top. */
  under?: string;
}

const eachAlone = (names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name, name]));

const SOURCE_PACKAGES: SourcePackage[] = [
  {
    name: 'bzip2',
    cpu: 'i686',
    programs: {
      bzip2: 'bzip2 blocksort huffman crctable randtable compress decompress bzlib',
      bzip2recover: 'bzip2recover',
    },
    flags: '-s',
  },
  {
    name: 'clzip',
    cpu: 'x86_64',
    programs: {
      clzip: 'main carg_parser lzip_index list encoder_base encoder fast_encoder decoder',
    },
    flags: '-s -DPROGVERSION="1"',
  },
  {
    name: 'lua5.4',
    cpu: 'x86_64',
    under: 'src',
    programs: eachAlone('lua luac'),
    shared:
      'lapi lauxlib lbaselib lcode lcorolib lctype ldblib ldebug ldo ldump lfunc lgc linit liolib llex lmathlib lmem loadlib lobject lopcodes loslib lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio',
    flags: '-s',
  },
  { name: 'par', cpu: 'i686', programs: { par: 'par buffer charset errmsg reformat' } },
  {
    name: 'sgt-puzzles',
    cpu: 'x86_64',
    programs: eachAlone('cube fifteen flip flood guess mines pegs untangle'),
    shared:
      'windows printing combi divvy drawing dsf findloop malloc midend misc random sort tree234 version',
    flags: '-s -mwindows -lcomctl32',
  },
  {
    name: 'zopfli',
    cpu: 'i686',
    under: 'src/zopfli',
    programs: {
      zopfli:
        'zopfli_bin zopfli_lib blocksplitter cache deflate gzip_container hash katajainen lz77 squeeze tree util zlib_container',
    },
    flags: '-s',
  },
];

async function crossCompile(folder: string, source: SourcePackage): Promise<void> {
  await run('apt-get', ['source', '--download-only', source.name], { cwd: folder });
  const [upstream] = (await readdir(folder)).filter((name) => /\.orig\.tar\.\w+$/.test(name));
  await run('tar', ['--extract', '--strip-components=1', '--file', upstream], { cwd: folder });
  const compile = (...args: string[]): Promise<void> =>
    run(`${source.cpu}-w64-mingw32-gcc`, ['-O1', ...args, ...(source.flags?.split(' ') ?? [])], {
      cwd: join(folder, source.under ?? ''),
    });
  const named = (names: string | undefined, extension: string): string[] =>
    names?.split(' ').map((name) => name + extension) ?? [];
  if (source.shared) await compile('-c', ...named(source.shared, '.c'));
  for (const [program, files] of Object.entries(source.programs)) {
    const inputs = [...named(files, '.c'), ...named(source.shared, '.o')];
    await compile('-Wl,--no-insert-timestamp', '-o', join(folder, `${program}.exe`), ...inputs);
  }
}

export const DEBIAN_SOURCES: Origin[] = SOURCE_PACKAGES.map((source) => ({
  id: `build:${source.name}`,
  publisher: source.name,
  fill: (folder) => crossCompile(folder, source),
}));
