// Runs the outside tools that the corpus needs, and names any that is missing.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { InputError } from '../../src/common/errors.ts';

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

export const MINGW_CPUS = ['i686', 'x86_64'] as const;

const apt = (packages: string): string => `apt-get install ${packages}`;

/** How to get each tool on Debian. */
const INSTALL = {
  '7z': apt('p7zip-full'),
  'apt-get': apt('apt'),
  go: apt('golang-go'),
  'i686-w64-mingw32-gcc': apt('gcc-mingw-w64-i686-win32'),
  makensis: apt('nsis'),
  mcs: apt('mono-mcs libmono-system-windows-forms4.0-cil'),
  nim: apt('nim'),
  npm: apt('npm'),
  pip: apt('python3-pip'),
  'python-zig': 'pip install ziglang==0.17.0',
  tar: apt('tar'),
  'x86_64-w64-mingw32-gcc': apt('gcc-mingw-w64-x86-64-win32'),
} as const;
export type Tool = keyof typeof INSTALL;

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** The tool ran and reported a failure. */
export class ToolFailure extends Error {}

export async function run(tool: Tool, args: string[], options: RunOptions = {}): Promise<void> {
  const path = await which(tool, { nothrow: true });
  if (path === null) {
    throw new InputError(`${tool} is not installed. On Debian: ${INSTALL[tool]}`);
  }
  const running = promisify(execFile)(path, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  // A tool that asks a question, such as for an archive's password, must fail rather than wait.
  running.child.stdin?.end();
  await running.catch((error: Error & { stderr?: string }) => {
    throw new ToolFailure(`${tool} failed: ${error.stderr?.trim() || error.message}`);
  });
}
