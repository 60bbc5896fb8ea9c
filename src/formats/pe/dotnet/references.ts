// What a .NET assembly is called, and what it uses of other assemblies and of Windows.
import { hashOf } from '../../../bytes/hash.ts';
import { hex } from '../../../bytes/bytes.ts';
import type { Import } from '../imports.ts';
import { MAX_LISTED, MAX_ROWS, MAX_TYPE_NESTING } from './limits.ts';
import { compressedInteger, type Metadata } from './metadata.ts';
import { decodeIndex } from './tables.ts';

const TOKEN_BYTES = 8;
const MAX_KEY_BYTES = 4096;
const GENERIC_INSTANCE = 0x15;

export interface AssemblyName {
  name: string;
  version: string;
  /** What stands for the key of its strong name. Anyone can copy it. */
  publicKeyToken: string | null;
}

/** A token is the end of the key's SHA-1, reversed. References mostly store just that. */
async function tokenOf(key: Uint8Array): Promise<string | null> {
  if (key.length <= TOKEN_BYTES) return hex(key) || null;
  const digest = await hashOf('SHA-1', key.subarray(0, MAX_KEY_BYTES));
  return digest.match(/../g)!.reverse().slice(0, TOKEN_BYTES).join('');
}

/** The columns from the version on, which Assembly and AssemblyRef share. */
async function assemblyName(metadata: Metadata, columns: number[]): Promise<AssemblyName> {
  return {
    name: metadata.string(columns[6]),
    version: columns.slice(0, 4).join('.'),
    publicKeyToken: await tokenOf(metadata.blob(columns[5])),
  };
}

export async function readIdentity(metadata: Metadata): Promise<AssemblyName | null> {
  const row = metadata.tables.row('Assembly', 1);
  return row && assemblyName(metadata, row.slice(1));
}

export function readReferences(metadata: Metadata): Promise<AssemblyName[]> {
  const rows = metadata.tables.rows('AssemblyRef', MAX_LISTED);
  return Promise.all(rows.map((row) => assemblyName(metadata, row)));
}

/** By the names that the libraries export, whatever the program calls them. */
export function readPinvokes(metadata: Metadata): Import[] {
  const byLibrary = new Map<string, Set<string>>();
  for (const [, , name, scope] of metadata.tables.rows('ImplMap', MAX_ROWS)) {
    const dll = metadata.string(metadata.tables.row('ModuleRef', scope)?.[0] ?? 0);
    const entryPoint = metadata.string(name);
    // C++/CLI declares its own native functions so, with no name.
    if (entryPoint) byLibrary.set(dll, (byLibrary.get(dll) ?? new Set()).add(entryPoint));
  }
  return [...byLibrary].map(([dll, functions]) => ({ dll, functions: [...functions] }));
}

/** Columns 1 and 2 of both TypeRef and TypeDef. */
export function fullName(metadata: Metadata, [, name, namespace]: number[]): string {
  const prefix = metadata.string(namespace);
  return prefix ? `${prefix}.${metadata.string(name)}` : metadata.string(name);
}

export function referencedType(metadata: Metadata, index: number, depth = 0): string | null {
  const row = metadata.tables.row('TypeRef', index);
  if (!row) return null;
  const [scope, outer] = decodeIndex('ResolutionScope', row[0]);
  const isNested = scope === 'TypeRef' && depth < MAX_TYPE_NESTING;
  const enclosing = isNested && referencedType(metadata, outer, depth + 1);
  return enclosing ? `${enclosing}/${metadata.string(row[1])}` : fullName(metadata, row);
}

/** Null where the member is the assembly's own. */
export function ownerOf(metadata: Metadata, parent: number): string | null {
  let [table, row] = decodeIndex('MemberRefParent', parent);
  if (table === 'TypeSpec') {
    const signature = metadata.blob(metadata.tables.row('TypeSpec', row)?.[0] ?? 0);
    if (signature[0] !== GENERIC_INSTANCE) return null;
    [table, row] = decodeIndex('TypeDefOrRef', compressedInteger(signature, 2)[0]);
  }
  return table === 'TypeRef' ? referencedType(metadata, row) : null;
}

/** Such as `System.Diagnostics.Process::Start`, once for all overloads. */
export function readMembers(metadata: Metadata): string[] {
  const owners = new Map<number, string | null>();
  const members = new Set<string>();
  for (const [parent, name] of metadata.tables.rows('MemberRef', MAX_ROWS)) {
    if (!owners.has(parent)) owners.set(parent, ownerOf(metadata, parent));
    const owner = owners.get(parent);
    if (owner) members.add(`${owner}::${metadata.string(name)}`);
  }
  return [...members];
}
