import { md5 } from 'hash-wasm';
import type { Import } from './imports.ts';

// pefile defines the hash in practice. It leaves out or replaces names with other characters.
const FUNCTION_NAME = /^[\w.?@$()<>]+$/;
const DLL_NAME = /^[\w!#$%&'()\-@^`{}~+,.;=[\]:\\/]*$/;
const DROPPED_EXTENSION = /\.(dll|ocx|sys)$/;

export async function imphash(imports: Import[]): Promise<string | null> {
  const entries = imports
    .filter(({ dll }) => dll !== '')
    .flatMap(({ dll, functions }) => {
      const valid = DLL_NAME.test(dll) ? dll : '*invalid*';
      const library = valid.toLowerCase().replace(DROPPED_EXTENSION, '');
      return functions
        .filter((name) => FUNCTION_NAME.test(name))
        .map((name) => `${library}.${name.toLowerCase()}`);
    });
  return entries.length > 0 ? md5(entries.join(',')) : null;
}
