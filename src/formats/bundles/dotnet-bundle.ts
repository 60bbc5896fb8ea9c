// A .NET program published as a single file: the host, its files, and a manifest that lists them.
import { beginSignatureCheck } from '../../authenticode/check.ts';
import { chunksOf, endOf, sliceOf } from '../../bytes/byte-source.ts';
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError, damageOnly, type Damage } from '../../bytes/damage.ts';
import { utf8 } from '../../bytes/reader.ts';
import type { Gap } from '../finding.ts';
import type { Budget, Child, Part } from '../format.ts';
import { parseLayout } from '../pe/parse.ts';
import type { PayloadReader } from '../pe/payload.ts';
import { bundleManifestOffset } from '../pe/stubs/bundle-marker.ts';
import { Probe } from '../pe/stubs/probe.ts';
import { checkRows } from './tables.ts';
import { inflateSized } from './inflate.ts';
import { MAX_INDEX_BYTES, MAX_RUNTIME_FILES } from './limits.ts';
import { childPath, CONTAINER, merged } from './stock.ts';

/** .NET Core 3, .NET 5, and .NET 6 and later, which can compress. */
const VERSIONS = [1, 2, 6];
/** Where two settings files lie, and flags. */
const SETTINGS_BYTES = 40;
const ALIGNMENT_BYTES = 4096;
/** Only picks the files whose signature is worth checking first. */
const RUNTIME_NAME =
  /^([\w-]+\/)?(System|Microsoft|Windows|Presentation|UIAutomation|ReachFramework|Accessibility|DirectWrite|mscor|netstandard|api-ms-)[\w.-]*\.dll$/;
const MICROSOFT = /(^|, ?)O=Microsoft Corporation(,|$)/;

interface BundledFile {
  path: string;
  size: number;
  stored: ByteRange;
  isCompressed: boolean;
}

/** Its length comes first, in one or two groups of seven bits. */
function readString(cursor: Cursor): string {
  const low = cursor.uint8();
  return utf8.decode(cursor.bytes(low < 0x80 ? low : (low & 0x7f) | (cursor.uint8() << 7)));
}

function readMembers(cursor: Cursor, version: number): BundledFile[] {
  cursor.skip(4);
  const length = checkRows(cursor.uint32());
  readString(cursor);
  if (version >= 2) cursor.skip(SETTINGS_BYTES);
  return Array.from({ length }, () => {
    const [offset, size] = [cursor.uint64(), cursor.uint64()];
    const compressed = version >= 6 ? cursor.uint64() : 0;
    cursor.skip(1);
    const stored = { offset, size: compressed || size };
    return { path: childPath(readString(cursor)), size, stored, isCompressed: compressed > 0 };
  });
}

async function isSignedByMicrosoft(source: ByteSource): Promise<boolean> {
  const layout = await parseLayout(source).catch(damageOnly);
  if (!layout || layout instanceof DamageError || !layout.directories.certificate) return false;
  const check = await beginSignatureCheck(source, layout);
  for await (const chunk of chunksOf(source)) check.update(chunk);
  const { trusted, unsignedBytes, signatures } = await check.finish();
  const isTheirs = signatures.some((it) => it.trusted && MICROSOFT.test(it.signer?.subject ?? ''));
  return trusted && isTheirs && unsignedBytes === 0;
}

function childFor(source: ByteSource, member: BundledFile, budget: Budget): Child {
  const { path: name, size, stored, isCompressed } = member;
  const open = async (): Promise<ByteSource | Gap> => {
    if (endOf(stored) > source.size) return { code: 'truncated' };
    const slice = sliceOf(source, stored);
    return isCompressed ? inflateSized(slice, 'bare', size, budget) : slice;
  };
  return { name, size, open };
}

/** The runtime's files are only counted, once Microsoft's signature shows that they are its own. */
async function* bundleParts(children: Child[], budget: Budget): AsyncGenerator<Part> {
  const named = children.filter(({ name }) => RUNTIME_NAME.test(name));
  const candidates = new Set(named.slice(0, MAX_RUNTIME_FILES));
  yield* children.filter((child) => !candidates.has(child));
  let count = 0;
  for (const child of candidates) {
    const opened = budget.admitScan(child.size) ?? (await child.open());
    // Going on without this one would change the later children's indexes.
    if ('code' in opened && !['damaged', 'truncated'].includes(opened.code)) return yield opened;
    if (!('code' in opened) && (await isSignedByMicrosoft(opened))) count++;
    else yield { ...child, open: async () => opened };
  }
  if (count > 0) yield { code: 'signed-runtime', count };
}

export const dotnetBundle: PayloadReader = async ({ source }, { pe, scope }, { budget }) => {
  if (scope.stub?.id !== 'dotnet-host') return null;
  const offset = await bundleManifestOffset(new Probe(source, pe));
  // With no manifest, the files that are left are found as in any appended data.
  if (offset === 0 || offset + 4 > source.size) return null;
  const cursor = new Cursor(await source.read(offset, MAX_INDEX_BYTES));
  const version = cursor.uint32();
  if (!VERSIONS.includes(version)) {
    const gap = { code: 'unknown-version', tool: '.NET bundle', version: String(version) } as const;
    return { covers: [], gaps: [gap] };
  }
  let members: BundledFile[];
  try {
    members = readMembers(cursor, version);
  } catch (error) {
    const damage: Damage = { fault: damageOnly(error).fault, part: 'file-list' };
    return { covers: [], gaps: [{ code: 'truncated', damage }] };
  }
  const libraryFiles = members.filter(({ path }) => RUNTIME_NAME.test(path)).length;
  const starts = members.flatMap(({ path }) => /^(.*)\.runtimeconfig\.json$/.exec(path)?.[1] ?? []);
  return {
    covers: merged(
      [...members.map(({ stored }) => stored), { offset, size: cursor.offset }].sort(
        (a, b) => a.offset - b.offset,
      ),
      ALIGNMENT_BYTES,
    ),
    facts: {
      bundle: {
        kind: '.NET single-file program',
        starts: starts.slice(0, 1).map((name) => `${name}.dll`),
        ownFiles: members.length - libraryFiles,
        libraryFiles,
      },
    },
    findings: [CONTAINER],
    parts: bundleParts(
      members.map((member) => childFor(source, member, budget)),
      budget,
    ),
  };
};
