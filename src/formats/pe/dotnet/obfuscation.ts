// The traces that obfuscators leave in .NET metadata. Paid software uses them as malware does.
import { MAX_ROWS } from './limits.ts';
import type { Metadata } from './metadata.ts';

export type Obfuscation =
  | { sign: 'watermark'; tool: string; type: string }
  | { sign: 'unreadable-names'; share: number }
  | { sign: 'decoy-streams' | 'extra-rows' | 'no-disassembly' };

/** By the names of the types that they add. */
const WATERMARKS: [tool: string, type: RegExp][] = [
  ['ConfuserEx', /^ConfusedByAttribute$/],
  ['Dotfuscator', /^DotfuscatorAttribute$/],
  ['SmartAssembly', /^PoweredByAttribute$/],
  ['Babel', /^Babel(Obfuscator)?Attribute$/],
  ['Agile.NET', /^ObfuscatedBy(AgileDotNet|CliSecure)Attribute$/],
  ['Crypto Obfuscator', /^ProtectedWithCryptoObfuscatorAttribute$/],
  ['DNGuard', /^ZYXDNGuarder$/],
  ['Goliath.NET', /^ObfuscatedByGoliath$/],
  ['Yano', /^YanoAttribute$/],
  ['Eazfuscator.NET', /^#=[qz]\S{8}/],
];
const KNOWN_STREAMS = ['#~', '#-', '#Strings', '#US', '#GUID', '#Blob', '#Pdb', '#JTD'];
/** Invisible characters, or one or two small letters: no programmer names most types so. */
const UNREADABLE = /[\p{C}\p{Z}\uFFFD]|^[a-z]{0,2}$|^#=/u;
const MIN_TYPES = 8;
const MIN_UNREADABLE_SHARE = 0.3;

export function findObfuscation(metadata: Metadata, members: string[]): Obfuscation[] {
  const { tables, streamNames } = metadata;
  const types = tables.rows('TypeDef', MAX_ROWS).map(([, name]) => metadata.string(name));
  const signs: Obfuscation[] = WATERMARKS.flatMap(([tool, pattern]) => {
    const type = types.find((name) => pattern.test(name));
    return type ? { sign: 'watermark', tool, type } : [];
  });
  const share = types.filter((name) => UNREADABLE.test(name)).length / types.length;
  if (types.length >= MIN_TYPES && share >= MIN_UNREADABLE_SHARE) {
    signs.push({ sign: 'unreadable-names', share });
  }
  const genuine = new Set(streamNames.filter((name) => KNOWN_STREAMS.includes(name)));
  if (genuine.size < streamNames.length) signs.push({ sign: 'decoy-streams' });
  if (tables.count('Module') > 1 || tables.count('Assembly') > 1)
    signs.push({ sign: 'extra-rows' });
  if (members.includes('System.Runtime.CompilerServices.SuppressIldasmAttribute::.ctor')) {
    signs.push({ sign: 'no-disassembly' });
  }
  return signs;
}
