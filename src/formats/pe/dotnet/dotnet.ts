// What a .NET program is made of, from its metadata.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { guidText } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { Reader } from '../../../bytes/reader.ts';
import { Image } from '../image.ts';
import type { Import } from '../imports.ts';
import type { PeLayout } from '../parse.ts';
import {
  MAX_LISTED,
  MAX_LISTED_PINVOKES,
  MAX_LISTED_STRING_CHARACTERS,
  MAX_LISTED_STRINGS,
  MAX_METADATA_BYTES,
  MAX_RESOURCES,
  MAX_ROWS,
} from './limits.ts';
import { Metadata } from './metadata.ts';
import { findObfuscation, type Obfuscation } from './obfuscation.ts';
import {
  readIdentity,
  readMembers,
  readPinvokes,
  readReferences,
  type AssemblyName,
} from './references.ts';
import { readManagedResources, type ManagedResource, type ResourceWithHead } from './resources.ts';

const HEADER_BYTES = 32;
const GUID_BYTES = 16;
const IL_ONLY = 1;

/** A list that is shorter than its count was cut. */
export interface DotnetFacts {
  /** Such as `v4.0.30319`. */
  runtime: string;
  /** False where it holds machine code too. */
  ilOnly: boolean;
  /** Null for a module that is only part of an assembly. */
  assembly: AssemblyName | null;
  /** The identifier of this build, by which analysts look for copies. */
  mvid: string | null;
  references: AssemblyName[];
  pinvokes: Import[];
  /** What it uses of other assemblies, as `System.Diagnostics.Process::Start`. */
  members: string[];
  userStrings: string[];
  /** The largest first. */
  resources: ManagedResource[];
  obfuscation: Obfuscation[];
  /** `pinvokes` counts declarations, several of which may name one function. */
  counts: Record<
    'types' | 'methods' | 'references' | 'pinvokes' | 'members' | 'userStrings' | 'resources',
    number
  >;
}

/** The facts for the report, and the whole lists for the checks. */
export interface Dotnet {
  facts: DotnetFacts;
  pinvokes: Import[];
  members: string[];
  resources: ResourceWithHead[];
  /** The limit, if a table has more rows than are read. */
  cutAt: number | null;
}

function firstFunctions(imports: Import[], most: number): Import[] {
  let left = most;
  return imports.flatMap(({ dll, functions }) => {
    const listed = functions.slice(0, left);
    left -= listed.length;
    return listed.length > 0 ? { dll, functions: listed } : [];
  });
}

/** With the fields of the runtime's header, which points to it. */
export async function readMetadata(
  source: ByteSource,
  image: Image,
  clr: { address: number },
): Promise<{ metadata: Metadata; flags: number; entryToken: number; resourcesAt: number }> {
  const header = await image.view(clr.address, HEADER_BYTES);
  const [address, size, flags, entryToken, resourcesAt] = [8, 12, 16, 20, 24].map((at) =>
    header.getUint32(at, true),
  );
  const root = image.locate(address);
  if (typeof root !== 'number' || root >= source.size) throw new DamageError('past-the-end');
  if (Math.min(size, source.size - root) > MAX_METADATA_BYTES) {
    throw new DamageError('too-large');
  }
  const metadata = new Metadata(await source.read(root, Math.min(size, source.size - root)));
  return { metadata, flags, entryToken, resourcesAt };
}

/** Null for a program that is not .NET. Throws a DamageError if its metadata cannot be read. */
export async function readDotnet(source: ByteSource, layout: PeLayout): Promise<Dotnet | null> {
  const { clr } = layout.directories;
  if (!clr) return null;
  const image = new Image(new Reader(source), layout.sections);
  const { metadata, flags, resourcesAt } = await readMetadata(source, image, clr);
  const { tables } = metadata;
  const base = resourcesAt > 0 && image.locate(resourcesAt);
  const resources =
    typeof base === 'number' ? await readManagedResources(source, metadata, base) : [];
  const [pinvokes, members] = [readPinvokes(metadata), readMembers(metadata)];
  const userStrings = metadata.userStrings(MAX_LISTED_STRINGS, MAX_LISTED_STRING_CHARACTERS);
  const mvid = metadata.guid(tables.row('Module', 1)?.[2] ?? 0);
  const facts: DotnetFacts = {
    runtime: metadata.runtime,
    ilOnly: (flags & IL_ONLY) !== 0,
    assembly: await readIdentity(metadata),
    mvid: mvid.length === GUID_BYTES ? guidText(mvid) : null,
    references: await readReferences(metadata),
    pinvokes: firstFunctions(pinvokes, MAX_LISTED_PINVOKES),
    members: members.slice(0, MAX_LISTED),
    userStrings: userStrings.texts,
    resources: resources
      .map(({ name, offset, size }) => ({ name, offset, size }))
      .sort((a, b) => b.size - a.size)
      .slice(0, MAX_LISTED),
    obfuscation: findObfuscation(metadata, members),
    counts: {
      types: tables.count('TypeDef'),
      methods: tables.count('MethodDef'),
      references: tables.count('AssemblyRef'),
      pinvokes: tables.count('ImplMap'),
      members: members.length,
      userStrings: userStrings.count,
      resources: resources.length,
    },
  };
  const references = Math.max(tables.count('MemberRef'), tables.count('ImplMap'));
  const cutAt =
    (references > MAX_ROWS && MAX_ROWS) ||
    (tables.count('ManifestResource') > MAX_RESOURCES && MAX_RESOURCES) ||
    null;
  return { facts, pinvokes, members, resources, cutAt };
}
