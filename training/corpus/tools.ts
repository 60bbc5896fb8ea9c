import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { InputError } from '../../src/common/errors.ts';

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

/** The Debian package that provides each tool. */
const PROVIDERS = {
  '7z': 'p7zip-full',
  'apt-get': 'apt',
  go: 'golang-go',
  'i686-w64-mingw32-gcc': 'gcc-mingw-w64-i686-win32',
  makensis: 'nsis',
  mcs: 'mono-mcs libmono-system-windows-forms4.0-cil',
  npm: 'npm',
  pip: 'python3-pip',
  'x86_64-w64-mingw32-gcc': 'gcc-mingw-w64-x86-64-win32',
} as const;
export type Tool = keyof typeof PROVIDERS;

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** The tool ran and reported a failure. */
export class ToolFailure extends Error {}

export async function run(tool: Tool, args: string[], options: RunOptions = {}): Promise<void> {
  const path = await which(tool, { nothrow: true });
  if (path === null) {
    throw new InputError(`${tool} is not installed. On Debian: apt-get install ${PROVIDERS[tool]}`);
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
