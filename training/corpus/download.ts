// Downloads a package with its registry's own client.
import type { Package } from './package-list.ts';
import { run } from './tools.ts';

/** The Python release whose wheels are taken, where a package has one wheel for each. */
const WHEEL_PYTHON = '3.11';

function downloadWheel(spec: string, platform: string, cwd: string): Promise<void> {
  // Wheels only: pip would run a source package's build script to read its metadata.
  const wheelOnly = ['--only-binary=:all:', '--no-deps', '--ignore-requires-python'];
  const target = ['--platform', platform, '--python-version', WHEEL_PYTHON];
  return run('pip', ['download', '--quiet', ...wheelOnly, ...target, spec], { cwd });
}

/** Saves the package's archive in a folder, without installing it or running any of it. */
export function download({ registry, spec }: Package, cwd: string): Promise<void> {
  switch (registry) {
    case 'npm':
      return run('npm', ['pack', '--ignore-scripts', '--loglevel=error', spec], { cwd });
    case 'pypi':
      return downloadWheel(spec, 'win_amd64', cwd);
    case 'pypi32':
      return downloadWheel(spec, 'win32', cwd);
    case 'deb':
      return run('apt-get', ['download', spec], { cwd });
  }
}
