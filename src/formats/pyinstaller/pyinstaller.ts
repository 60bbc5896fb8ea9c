// Python programs bundled by PyInstaller: the author's scripts, the packages, and the runtime.
import { group, sum } from 'd3-array';
import { endOf, memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { DamageError, damageOnly, type Damage } from '../../bytes/damage.ts';
import { joinedSource } from '../archive/joined-source.ts';
import { unpackMembers } from '../archive/members.ts';
import { inflateSized, inflateUnsized } from '../bundles/inflate.ts';
import { joinModules, libraryFormat, libraryName, RUNTIME } from '../bundles/library.ts';
import { MAX_INDEX_BYTES, MAX_MODULE_ARCHIVES, MAX_QUOTED } from '../bundles/limits.ts';
import { containerIfStock, isOtherStub, shortened } from '../bundles/stock.ts';
import { isChild } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Child, Context, Part } from '../format.ts';
import { extensionOf } from '../names.ts';
import type { Payload, PayloadReader } from '../pe/payload.ts';
import { findCookie, NEAR_THE_END_BYTES, readArchive, readPyz } from './archive.ts';
import type { PyInstallerArchive, PyInstallerEntry } from './archive.ts';
import { pycHeader } from './bytecode.ts';
import { isRuntime, topLevel } from './runtime-names.ts';

const BASE_LIBRARY = 'base_library.zip';
const MAX_LISTED_PACKAGES = 100;
/** Options, links, and the names of files in other programs. */
const HOLDS_NOTHING = /[odn]/;
const IS_CODE = /[smM]/;

function childFor({ name, stored, inflatedSize }: PyInstallerEntry, { budget }: Context): Child {
  const open: Child['open'] = async () =>
    inflatedSize === null ? stored : inflateSized(stored, 'zlib', inflatedSize, budget);
  return { name, size: inflatedSize ?? stored.size, open };
}

/** PyInstaller leaves a .pyc file's header out, and decompilers need it. */
function asPyc({ name, size, open }: Child, header: Uint8Array): Child {
  return {
    name: `${name}.pyc`,
    size,
    async open() {
      const code = await open();
      if ('code' in code) return code;
      // Before 5.3, it left the header on the first modules.
      const hasHeader = (await code.read(2, 2)).join() === '13,10';
      return hasHeader ? code : joinedSource([memorySource(header), code]);
    },
  };
}

/** A module that cannot be opened becomes the parent's gap, and does not hide the others. */
function* joined(name: string, modules: Child[], isStock = false): Generator<Part> {
  let gap: Gap | undefined;
  async function open(): Promise<ByteSource> {
    const sources: ByteSource[] = [];
    for (const module of modules) {
      const source = await module.open();
      if (!('code' in source)) sources.push(source);
      else gap ??= source;
    }
    return joinModules('Python', sources);
  }
  const format = libraryFormat('Python', isStock);
  yield {
    name: libraryName(name, modules.length),
    size: sum(modules, ({ size }) => size),
    open,
    format,
  };
  if (gap) yield gap;
}

/** The modules that Python needs to start. Any other file in it is a child of its own. */
async function* baseLibrary(zip: Child, context: Context): AsyncGenerator<Part> {
  const source = await zip.open();
  if ('code' in source) return yield source;
  const modules: Child[] = [];
  for await (const part of unpackMembers(source, context)) {
    if (!isChild(part)) yield part;
    else if (extensionOf(part.name) !== 'pyc') yield { ...part, name: `${zip.name}/${part.name}` };
    else {
      const opened = await part.open();
      modules.push({ ...part, open: async () => opened });
    }
  }
  yield* joined(`${zip.name}/${RUNTIME}`, modules, true);
}

export async function readBundle(
  { range, python, entries }: PyInstallerArchive,
  context: Context,
): Promise<Payload> {
  const gaps: Gap[] = [];
  const [scripts, modules, files]: Child[][] = [[], [], []];
  let formatNumber: Uint8Array = new Uint8Array(2);
  let archives = 0;
  for (const entry of entries.filter(({ type }) => !HOLDS_NOTHING.test(type))) {
    const child = childFor(entry, context);
    if (entry.type === 's' && !isRuntime(entry.name)) scripts.push(child);
    else if (IS_CODE.test(entry.type)) modules.push(child);
    else if (entry.type !== 'z' || ++archives > MAX_MODULE_ARCHIVES) files.push(child);
    else {
      const source = await child.open();
      const pyz = 'code' in source ? source : await readPyz(source).catch(damageOnly);
      if (pyz instanceof DamageError)
        gaps.push({ code: 'damaged', fault: pyz.fault, partName: child.name });
      else if ('code' in pyz) gaps.push(pyz);
      else {
        formatNumber = pyz.formatNumber;
        for (const { name, stored } of pyz.modules.filter(({ stored }) => stored.size > 0)) {
          const open: Child['open'] = () => inflateUnsized(stored, MAX_INDEX_BYTES, context.budget);
          modules.push({ name, size: stored.size, open });
        }
      }
    }
  }
  const withHeader = (module: Child): Child => asPyc(module, pycHeader(formatNumber, python));
  const packages = group(modules, ({ name }) => (isRuntime(name) ? RUNTIME : topLevel(name)));
  const runtime = packages.get(RUNTIME) ?? [];
  packages.delete(RUNTIME);

  async function* parts(): AsyncGenerator<Part> {
    yield* scripts.map(withHeader);
    for (const [name, members] of packages) {
      if (members.length === 1) yield withHeader(members[0]);
      else yield* joined(name, members.map(withHeader));
    }
    const zip = files.find(({ name }) => name === BASE_LIBRARY);
    yield* files.filter((file) => file !== zip);
    if (runtime.length > 0) yield* joined(RUNTIME, runtime.map(withHeader), true);
    if (zip) yield* baseLibrary(zip, context);
  }
  const bundle = {
    kind: `PyInstaller, Python ${python.join('.')}`,
    starts: scripts.slice(0, MAX_QUOTED).map(({ name }) => shortened(name)),
    packages: [...packages.keys()].slice(0, MAX_LISTED_PACKAGES).map(shortened),
    ownFiles: scripts.length + files.length + sum(packages.values(), ({ length }) => length),
    libraryFiles: runtime.length,
  };
  const childCount = scripts.length + packages.size + files.length + 1;
  return { covers: [range], facts: { bundle }, gaps, childCount, parts: parts() };
}

export const pyInstaller: PayloadReader = async ({ source }, { pe, scope }, context) => {
  const overlay = pe.regions.findLast(({ kind }) => kind === 'overlay');
  if (!overlay || isOtherStub(scope, 'pyinstaller')) return null;
  // Behind any other program, such as a packed bootloader, only the usual place is tried.
  const size = scope.stub ? overlay.size : Math.min(overlay.size, NEAR_THE_END_BYTES);
  const cookieAt = await findCookie(source, { offset: endOf(overlay) - size, size });
  const archive = cookieAt === null ? null : await readArchive(source, cookieAt).catch(damageOnly);
  if (archive && !(archive instanceof DamageError)) {
    return { ...(await readBundle(archive, context)), findings: containerIfStock(scope) };
  }
  if (!scope.stub) return null;
  const damage: Damage = { fault: archive?.fault ?? 'missing', part: 'file-list' };
  return { covers: [], gaps: scope.cutShort ? [] : [{ code: 'truncated', damage }] };
};
