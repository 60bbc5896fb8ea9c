// Programs that only print a greeting, from each compiler whose bare output scanners take for malware.
import { join } from 'node:path';
import type { Origin } from './collect.ts';
import { CACHE, SAMPLES } from './paths.ts';
import { MINGW_CPUS, run } from './tools.ts';

export const HELLO_WORLDS_PUBLISHER = 'hello-worlds';

async function makeMingw(folder: string): Promise<void> {
  for (const cpu of MINGW_CPUS) {
    for (const [mode, flags] of Object.entries({ plain: [], release: ['-O2', '-s'] })) {
      const output = join(folder, `mingw-${cpu}-${mode}.exe`);
      const args = [...flags, '-Wl,--no-insert-timestamp', '-o', output, 'hello.c'];
      await run(`${cpu}-w64-mingw32-gcc`, args, { cwd: SAMPLES });
    }
  }
}

async function makeMono(folder: string): Promise<void> {
  for (const platform of ['anycpu', 'x64']) {
    const output = join(folder, `mono-${platform}.exe`);
    await run('mcs', [`-platform:${platform}`, `-out:${output}`, 'Hello.cs'], { cwd: SAMPLES });
  }
}

async function makeGo(folder: string): Promise<void> {
  for (const GOARCH of ['386', 'amd64']) {
    for (const [mode, flags] of Object.entries({ plain: '', release: '-s -w' })) {
      const output = join(folder, `go-${GOARCH}-${mode}.exe`);
      await run('go', ['build', '-trimpath', `-ldflags=${flags}`, '-o', output, 'hello.go'], {
        cwd: SAMPLES,
        env: { GOOS: 'windows', GOARCH, CGO_ENABLED: '0' },
      });
    }
  }
}

async function makeZig(folder: string): Promise<void> {
  for (const mode of ['Debug', 'ReleaseSmall']) {
    const output = `-femit-bin=${join(folder, `zig-${mode}.exe`)}`;
    const args = ['build-exe', '-target', 'x86_64-windows', '-O', mode, output, 'hello.zig'];
    const cache = join(CACHE, 'zig');
    await run('python-zig', args, {
      cwd: SAMPLES,
      env: { ZIG_LOCAL_CACHE_DIR: cache, ZIG_GLOBAL_CACHE_DIR: cache },
    });
  }
}

async function makeNim(folder: string): Promise<void> {
  for (const [cpu, mode] of [
    ['amd64', 'debug'],
    ['amd64', 'release'],
    ['i386', 'release'],
  ]) {
    const target = ['-d:mingw', `--cpu:${cpu}`, `-d:${mode}`, '--passL:-Wl,--no-insert-timestamp'];
    const name = `nim-${cpu}-${mode}`;
    const paths = [`--nimcache:${join(folder, name)}`, `--out:${join(folder, name)}.exe`];
    await run('nim', ['compile', ...target, ...paths, 'hello.nim'], { cwd: SAMPLES });
  }
}

export const HELLO_WORLDS: Origin[] = Object.entries({
  mingw: makeMingw,
  mono: makeMono,
  go: makeGo,
  zig: makeZig,
  nim: makeNim,
}).map(([name, fill]) => ({ id: `build:hello-${name}`, publisher: HELLO_WORLDS_PUBLISHER, fill }));
