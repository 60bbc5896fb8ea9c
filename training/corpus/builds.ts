import { join } from 'node:path';
import type { Origin } from './collect.ts';
import { CACHE, SAMPLES } from './paths.ts';
import { run } from './tools.ts';

const GO_PROGRAMS = [
  { module: 'fyne.io/systray/example@v1.11.0', subsystem: 'windowsgui' },
  { module: 'golang.org/x/example/hello@v0.0.0-20240205180059-32022caedd6a', subsystem: 'windows' },
];

async function makeMingw(folder: string): Promise<void> {
  const programs = { window: '-mwindows', console: '-mconsole' };
  const modes = { debug: ['-g'], plain: [], release: ['-O2', '-s'] };
  for (const cpu of ['i686', 'x86_64'] as const) {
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

async function makeGo(folder: string, module: string, subsystem: string): Promise<void> {
  const modes = { plain: '', release: '-s -w' };
  for (const GOARCH of ['386', 'amd64']) {
    for (const [mode, flags] of Object.entries(modes)) {
      // A cross-compiled program is installed under GOPATH/bin.
      const paths = { GOPATH: join(folder, mode), GOBIN: '', GOMODCACHE: join(CACHE, 'go') };
      const args = ['-p=1', '-trimpath', '-modcacherw', `-ldflags=-H=${subsystem} ${flags}`];
      await run('go', ['install', ...args, module], {
        cwd: folder,
        env: { ...paths, GOOS: 'windows', GOARCH, CGO_ENABLED: '0' },
      });
    }
  }
}

/** Programs made with cross-compilers. A toolchain's builds count as one publisher. */
export const BUILDS: Origin[] = [
  { id: 'build:mingw', publisher: 'debian-mingw', fill: makeMingw },
  { id: 'build:mono', publisher: 'debian-mono', fill: makeMono },
  { id: 'build:nsis', publisher: 'nsis', fill: makeNsis },
  ...GO_PROGRAMS.map(({ module, subsystem }) => ({
    id: `build:${module}`,
    publisher: 'go-builds',
    fill: (folder: string) => makeGo(folder, module, subsystem),
  })),
];
