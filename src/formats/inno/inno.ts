// Inno Setup installers: a loader, the files, the lists that describe them, and the setup program.
import { endOf, memorySource, sliceOf } from '../../bytes/byte-source.ts';
import type { ByteRange, ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { commandParts, setupFacts } from '../bundles/commands.ts';
import { readIndex } from '../bundles/tables.ts';
import { containerIfStock, isOtherStub, shortened } from '../bundles/stock.ts';
import { carve } from '../carve.ts';
import { childAt, childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Context, Part } from '../format.ts';
import { parseLayout } from '../pe/parse.ts';
import type { Payload, PayloadReader } from '../pe/payload.ts';
import { readInnoTable, type InnoTable } from '../pe/stubs/inno-table.ts';
import { Probe } from '../pe/stubs/probe.ts';
import { examineScope } from '../pe/stubs/scope.ts';
import { readBlock, unpackBlock, type Block } from './blocks.ts';
import { restoreCalls } from './calls.ts';
import { FIRST_BLOCK, lockInHeader, SECOND_BLOCK, unlock, xchachaLock } from './encryption.ts';
import type { Decrypt } from './encryption.ts';
import { storedFiles } from './files.ts';
import { layoutOf, type Layout } from './layouts.ts';
import { CODE_NAME } from './pascal-script.ts';
import { readLocations, readSetup, type Location, type Setup } from './records.ts';
import { registryChildren } from '../registry/registry.ts';
import { readScript } from './script.ts';

const ID_BYTES = 64;
const ID = /^Inno Setup Setup Data \(([\d.]+)\)( \(u\))?\0/;
/** Since 6.5: a checksum, what is encrypted, 44 bytes for deriving the key, and a test of it. */
const ENCRYPTION_BYTES = 53;
const [NOTHING_ENCRYPTED, ALL_ENCRYPTED] = [0, 2];
/** A chunk's mark and salt come on top of its stated size. */
const CHUNK_OVERHEAD_BYTES = 12;

interface Lists {
  setup: Setup;
  locations: Location[];
  decrypt: Decrypt | null;
  end: number;
}

async function readLists(
  source: ByteSource,
  start: number,
  layout: Layout,
  context: Context,
): Promise<Lists | Gap> {
  const size = layout.passwordAt === null ? ENCRYPTION_BYTES : 0;
  const encryption = await readIndex(source, { offset: start, size });
  const encrypted = encryption[4] ?? NOTHING_ENCRYPTED;
  const lock = xchachaLock(encryption.subarray(5, 49), encryption.subarray(49));
  let decrypt = encrypted === NOTHING_ENCRYPTED ? null : await unlock(lock, context.passwords);
  if (encrypted === ALL_ENCRYPTED && !decrypt) return { code: 'locked' };
  const unpack = async (block: Block, which: number): Promise<Uint8Array | Gap> => {
    const stored =
      encrypted === ALL_ENCRYPTED ? await decrypt!(block.stored, 0, which) : block.stored;
    return unpackBlock({ ...block, stored }, context);
  };

  const first = await readBlock(source, start + size, layout);
  const tables = await unpack(first, FIRST_BLOCK);
  if ('code' in tables) return tables;
  const setup = readSetup(tables, layout);
  const second = await readBlock(source, first.end, layout);
  const places = await unpack(second, SECOND_BLOCK);
  if ('code' in places) return places;
  const locations = readLocations(places, setup.locationCount, layout);
  if (size === 0 && locations.some(({ isEncrypted }) => isEncrypted)) {
    decrypt = await unlock(lockInHeader(setup.fixed, layout), context.passwords);
  }
  return { setup, locations, decrypt, end: second.end };
}

/** The loader runs this program, so it is a child unless it is Inno Setup's own. */
async function* engineParts(block: Block, context: Context): AsyncGenerator<Part> {
  const bytes = await unpackBlock(block, context);
  if ('code' in bytes) return yield bytes;
  const program = block.isCompressed ? bytes : bytes.slice();
  restoreCalls(program);
  const source = memorySource(program);
  const layout = await parseLayout(source);
  const scope = layout && (await examineScope(source, layout));
  const isStock = scope?.stub?.id === 'inno-engine' && !scope.packer;
  if (!isStock) yield childOf('setup program.exe', program);
}

/** Setup loads these to unpack and decrypt. They lie among the wizard's pictures. */
async function* helperLibraries({ rest }: Setup): AsyncGenerator<Part> {
  const source = memorySource(rest);
  let count = 0;
  for await (const found of carve(source, { offset: 0, size: rest.length }, { fit: 'tight' })) {
    yield 'code' in found ? found : childAt(`setup library ${++count}`, source, found);
  }
}

async function readInno(
  source: ByteSource,
  { setupAt, engineAt, filesAt }: InnoTable,
  context: Context,
): Promise<Payload | Gap> {
  const id = asText(await readIndex(source, { offset: setupAt, size: ID_BYTES }));
  const [, version, unicodeMark] = ID.exec(id) ?? [];
  const layout = layoutOf(version, Boolean(unicodeMark));
  if (!layout) {
    return { code: 'unknown-version', tool: 'Inno Setup', version: version ?? id.split('\0')[0] };
  }
  const lists = await readLists(source, setupAt + ID_BYTES, layout, context);
  if ('code' in lists) return lists;
  const { setup, locations, decrypt } = lists;
  const { paths, outside, commands, settings } = readScript(setup, layout);
  const engine = await readBlock(source, engineAt, layout);

  const listed = locations.map((it, i) => ({ ...it, paths: paths.get(i) ?? [`unnamed ${i}`] }));
  const files = filesAt > 0 ? listed : [];
  const elsewhere = [...outside, ...(filesAt > 0 ? [] : listed.map(({ paths }) => paths[0]))];
  const chunks: ByteRange = {
    offset: filesAt,
    size: filesAt > 0 ? Math.max(0, setupAt - filesAt) : 0,
  };
  const compression = setup.fixed[layout.compressionAt];
  async function* parts(layout: Layout): AsyncGenerator<Part> {
    if (setup.code.length > 0) yield childOf(CODE_NAME, setup.code);
    yield* commandParts(commands);
    yield* registryChildren(settings);
    const store = { source: sliceOf(source, chunks), layout, compression, decrypt };
    yield* storedFiles(files, store, context);
    yield* helperLibraries(setup);
    yield* engineParts(engine, context);
  }
  const gaps: Gap[] = elsewhere
    .slice(0, 1)
    .map((path) => ({ code: 'files-elsewhere', first: shortened(path), count: elsewhere.length }));
  if (!decrypt && files.some(({ isEncrypted }) => isEncrypted)) gaps.unshift({ code: 'locked' });
  const used = files.reduce((end, it) => Math.max(end, it.chunkAt + it.chunkBytes), 0);
  return {
    covers: [
      { offset: filesAt, size: Math.min(endOf(chunks) - filesAt, used + CHUNK_OVERHEAD_BYTES) },
      { offset: setupAt, size: lists.end - setupAt },
      { offset: engineAt, size: engine.end - engineAt },
    ],
    facts: {
      setup: setupFacts({ ...setup, kind: `Inno Setup, data format v${version}` }, commands),
    },
    gaps,
    childCount: files.length,
    parts: parts(layout),
  };
}

export const innoSetup: PayloadReader = async ({ source }, { pe, scope }, context) => {
  const table = isOtherStub(scope, 'inno-loader')
    ? null
    : await readInnoTable(new Probe(source, pe));
  if (!table) return null;
  const result = await readInno(source, table, context).catch(damageOnly);
  if ('covers' in result) return { ...result, findings: containerIfStock(scope) };
  // What could not be listed is still searched for programs, as any appended data is.
  if (!(result instanceof DamageError)) return { covers: [], gaps: [result] };
  const gap: Gap = { code: 'damaged', fault: result.fault, part: 'file-list' };
  return { covers: [], gaps: scope.cutShort ? [] : [gap] };
};
