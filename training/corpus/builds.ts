// The corpus's programs that are cross-compiled here.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Origin } from './collect.ts';
import { DEBIAN_SOURCES } from './debian-sources.ts';
import { HELLO_WORLDS } from './hello-worlds.ts';
import { CACHE, SAMPLES } from './paths.ts';
import { MINGW_CPUS, run } from './tools.ts';

const GO_PROGRAMS = [
  { module: 'fyne.io/systray/example@v1.11.0', subsystem: 'windowsgui' },
  { module: 'golang.org/x/example/hello@v0.0.0-20240205180059-32022caedd6a', subsystem: 'windows' },
];

/** Well-known tools, by publisher. */
const GO_TOOLS = {
  age: 'filippo.io/age/cmd/age-keygen@v1.3.2',
  burntsushi: 'github.com/BurntSushi/toml/cmd/tomlv@v1.6.0',
  cespare: 'github.com/cespare/xxhash/v2/xxhsum@v2.3.0',
  gojq: 'github.com/itchyny/gojq/cmd/gojq@v0.12.20',
  klauspost: 'github.com/klauspost/cpuid/v2/cmd/cpuid@v2.4.2',
  mvdan: 'mvdan.cc/sh/v3/cmd/shfmt@v3.14.1',
  pelletier: 'github.com/pelletier/go-toml/v2/cmd/tomljson@v2.4.3',
  rakyll: 'github.com/rakyll/statik@v0.1.8',
  skip2: 'github.com/skip2/go-qrcode/qrcode@v0.0.0-20200617195104-da1b6568686e',
  ulikunitz: 'github.com/ulikunitz/xz/cmd/gxz@v0.5.17',
};

async function makeMingw(folder: string): Promise<void> {
  const programs = { window: '-mwindows', console: '-mconsole' };
  const modes = { debug: ['-g'], plain: [], release: ['-O2', '-s'] };
  for (const cpu of MINGW_CPUS) {
    for (const [program, subsystem] of Object.entries(programs)) {
      for (const [mode, flags] of Object.entries(modes)) {
        const output = join(folder, `${program}-${cpu}-${mode}.exe`);
        const args = [...flags, subsystem, '-Wl,--no-insert-timestamp', '-o', output];
        await run(`${cpu}-w64-mingw32-gcc`, [...args, `${program}.c`], { cwd: SAMPLES });
      }
    }
  }
}

async function makeMono(folder: string): Promise<void> {
  for (const platform of ['anycpu', 'x86', 'x64']) {
    const output = join(folder, `window-${platform}.exe`);
    const args = ['-target:winexe', `-platform:${platform}`, '-r:System.Windows.Forms'];
    await run('mcs', [...args, `-out:${output}`, 'Window.cs'], { cwd: SAMPLES });
  }
}

async function makeNsis(folder: string): Promise<void> {
  for (const target of ['x86-ansi', 'x86-unicode', 'amd64-unicode']) {
    for (const compressor of ['zlib', 'lzma']) {
      const output = join(folder, `installer-${target}-${compressor}.exe`);
      const args = [`-DTARGET=${target}`, `-DCOMPRESSOR=${compressor}`, `-DOUTPUT=${output}`];
      await run('makensis', [...args, 'installer.nsi'], { cwd: SAMPLES });
    }
  }
}

async function installGo(
  folder: string,
  module: string,
  GOARCH: string,
  linkerFlags: string,
): Promise<void> {
  // A cross-compiled program is installed under GOPATH/bin.
  const paths = { GOPATH: folder, GOBIN: '', GOMODCACHE: join(CACHE, 'go') };
  const args = ['-p=1', '-trimpath', '-modcacherw', `-ldflags=${linkerFlags}`];
  await run('go', ['install', ...args, module], {
    cwd: tmpdir(),
    env: { ...paths, GOOS: 'windows', GOARCH, CGO_ENABLED: '0' },
  });
}

async function makeGo(folder: string, module: string, subsystem: string): Promise<void> {
  for (const cpu of ['386', 'amd64']) {
    for (const [mode, flags] of Object.entries({ plain: '', release: '-s -w' })) {
      await installGo(join(folder, mode), module, cpu, `-H=${subsystem} ${flags}`);
    }
  }
}

/** Programs made with cross-compilers. A toolchain's builds of our samples count as one publisher. */
export const BUILDS: Origin[] = [
  { id: 'build:mingw', publisher: 'debian-mingw', fill: makeMingw },
  { id: 'build:mono', publisher: 'debian-mono', fill: makeMono },
  { id: 'build:nsis', publisher: 'nsis', fill: makeNsis },
  ...GO_PROGRAMS.map(({ module, subsystem }) => ({
    id: `build:${module}`,
    publisher: 'go-builds',
    fill: (folder: string) => makeGo(folder, module, subsystem),
  })),
  // Every other one is stripped, as releases often are.
  ...Object.entries(GO_TOOLS).map(([publisher, module], i) => ({
    id: `build:${module}`,
    publisher,
    fill: (folder: string) => installGo(folder, module, 'amd64', i % 2 ? '-s -w' : ''),
  })),
  ...DEBIAN_SOURCES,
  ...HELLO_WORLDS,
];
