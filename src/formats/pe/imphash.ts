// The import hash, as pefile computes it.
import { hashOf } from '../../bytes/hash.ts';
import type { Import } from './imports.ts';

// pefile defines the hash in practice. It leaves out or replaces names with other characters.
const FUNCTION_NAME = /^[\w.?@$()<>]+$/;
const DLL_NAME = /^[\w!#$%&'()\-@^`{}~+,.;=[\]:\\/]*$/;
const DROPPED_EXTENSION = /\.(dll|ocx|sys)$/;

export async function imphash(imports: Import[]): Promise<string | null> {
  const lists: string[] = [];
  for (const { dll, functions } of imports) {
    const names = functions.filter((name) => FUNCTION_NAME.test(name));
    if (dll === '' || names.length === 0) continue;
    const valid = DLL_NAME.test(dll) ? dll : '*invalid*';
    const prefix = `${valid.toLowerCase().replace(DROPPED_EXTENSION, '')}.`;
    lists.push(prefix + names.join(`,${prefix}`));
  }
  return lists.length > 0 ? hashOf('MD5', lists.join(',').toLowerCase()) : null;
}
