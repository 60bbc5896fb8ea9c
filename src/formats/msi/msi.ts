// Windows Installer packages (.msi), with their patches (.msp) and transforms (.mst).
import { checkMsiSignature } from '../../authenticode/msi.ts';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import {
  CutShortError,
  isCompoundFile,
  readCompoundFile,
  rootClassId,
} from '../../bytes/compound-file.ts';
import type { CompoundEntry, CompoundFile, CompoundStream } from '../../bytes/compound-file.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { formatHex } from '../../common/format.ts';
import { unpackMembers } from '../archive/members.ts';
import { commandParts, setupFacts, TOO_MANY_COMMANDS } from '../bundles/commands.ts';
import { MAX_CABINETS } from '../bundles/limits.ts';
import { CONTAINER, shortened } from '../bundles/stock.ts';
import { childAt, childOf } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Context, Format, Part, Reading, InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { registryChildren } from '../registry/registry.ts';
import { readActions, type Actions } from './actions.ts';
import { Database, decodeName, TABLE_MARK, type MsiRow } from './database.ts';
import { byKey, filePaths } from './paths.ts';

const KINDS = [
  { extension: 'msi', classId: '000c1084', type: 'Windows Installer package' },
  { extension: 'msp', classId: '000c1086', type: 'Windows Installer patch' },
  { extension: 'mst', classId: '000c1082', type: 'Windows Installer transform' },
];
const CLASS_ID_END = '-0000-0000-c000-000000000046';
const CABINET = magic('MSCF');
// eslint-disable-next-line no-control-regex
const BOOKKEEPING = /^\x05((Document)?SummaryInformation|DigitalSignature|MsiDigitalSignatureEx)$/;
/** The tables in which authoring tools list what their own libraries download. */
const DOWNLOAD_TABLE = /Download|PreRequisite/i;

interface MsiTables extends Actions {
  properties: Map<string | undefined, MsiRow>;
  paths: Map<string, string>;
  downloads: string[];
}

const NO_TABLES: MsiTables = {
  commands: [],
  changes: [],
  scripts: [],
  binaryScripts: new Map(),
  isCut: false,
  properties: new Map(),
  paths: new Map(),
  downloads: [],
};

async function readTables({ root }: CompoundFile): Promise<MsiTables> {
  const database = await Database.open(root);
  const [properties, paths] = [await database.rows('Property'), await filePaths(database)];
  const downloads = new Set<string>();
  for (const table of database.tableNames.filter((name) => DOWNLOAD_TABLE.test(name))) {
    for (const cell of (await database.rows(table)).flatMap(Object.values)) {
      if (/^(https?|ftp):/i.test(cell)) downloads.add(cell);
    }
  }
  const actions = await readActions(database, properties, paths);
  return {
    ...actions,
    properties: byKey(properties, 'Property'),
    paths,
    downloads: [...downloads],
  };
}

/** "Binary.key" becomes "Binary/key". A key is no file name, so its dots must not give it an extension. */
function streamName(name: string, { binaryScripts }: MsiTables): string {
  const [table, ...rest] = name.split('.');
  const extension = table === 'Binary' && binaryScripts.get(rest.join('.'));
  const path = rest.length > 0 ? `${table}/${rest.join('_')}` : table;
  return extension ? `${path}.${extension}` : path;
}

function* streamsOf(
  entries: CompoundEntry[],
  folder = '',
): Generator<[string, string, CompoundStream]> {
  for (const entry of entries) {
    const name = decodeName(entry.name);
    if (entry.kind === 'storage') {
      yield* streamsOf(entry.children, `${folder}${name.replaceAll('.', '_')}/`);
    } else if (!name.startsWith(TABLE_MARK) && !BOOKKEEPING.test(name)) yield [folder, name, entry];
  }
}

async function* msiParts(
  source: ByteSource,
  file: CompoundFile,
  tables: MsiTables,
  context: Context,
): AsyncGenerator<Part> {
  yield* commandParts(tables.commands);
  yield* registryChildren(tables.changes);
  for (const { name, text } of tables.scripts) yield childOf(name, new TextEncoder().encode(text));
  let cabinets = 0;
  const absent = new Map(tables.paths);
  const rename = (key: string): string => {
    absent.delete(key);
    return tables.paths.get(key) ?? key;
  };
  for (const [folder, name, stream] of streamsOf([...file.root.children, ...file.unlisted])) {
    const open = async (): Promise<ByteSource> => stream.open();
    const head = await open().then((it) => it.read(0, CABINET.length), damageOnly);
    // A cabinet among the binaries is for a custom action, and holds none of the listed files.
    const isMedia =
      !(head instanceof DamageError) && startsWith(head, CABINET) && !name.startsWith('Binary.');
    if (isMedia && ++cabinets <= MAX_CABINETS)
      yield* unpackMembers(stream.open(), context, { rename });
    else yield { name: folder + streamName(name, tables), size: stream.size, open };
  }
  const [first] = [...tables.downloads, ...absent.values()];
  const count = tables.downloads.length + absent.size;
  if (count > 0 && file.missingBytes === 0)
    yield { code: 'files-elsewhere', first: shortened(first), count };

  const appended = { offset: file.end, size: source.size - file.end };
  if (appended.size > 0) yield childAt(`appended at ${formatHex(file.end)}`, source, appended);
}

async function readMsi({ source }: InputFile, context: Context): Promise<Reading> {
  const file = await readCompoundFile(source).catch(damageOnly);
  if (file instanceof CutShortError) {
    return { gaps: [{ code: 'truncated', damage: { fault: 'missing', part: 'file-list' } }] };
  }
  if (file instanceof DamageError) throw file;
  const { missingBytes, root } = file;
  const gaps: Gap[] = missingBytes > 0 ? [{ code: 'truncated', missingBytes }] : [];
  // Patches and transforms hold changes to the tables of some package, and no tables of their own.
  const { type, extension } =
    KINDS.find(({ classId }) => root.classId.startsWith(classId)) ?? KINDS[0];
  const isPackage = extension === 'msi';
  let tables = isPackage ? await readTables(file).catch(damageOnly) : NO_TABLES;
  if (tables instanceof DamageError) {
    gaps.push({ code: 'damaged', fault: tables.fault, part: 'database' });
    tables = NO_TABLES;
  }
  if (tables.isCut) gaps.push(TOO_MANY_COMMANDS);
  const [product, version, publisher] = ['ProductName', 'ProductVersion', 'Manufacturer'].map(
    (name) => tables.properties.get(name)?.Value,
  );
  const hasTransforms = !isPackage || root.children.some(({ kind }) => kind === 'storage');
  return {
    facts: { setup: setupFacts({ kind: type, product, version, publisher }, tables.commands) },
    findings: [hasTransforms ? { code: 'msi-transforms' } : CONTAINER],
    gaps,
    signature: await checkMsiSignature(source),
    childCount: tables.paths.size || undefined,
    parts: msiParts(source, file, tables, context),
  };
}

export const msi: Format = {
  async recognise({ name, source, head }) {
    if (!isCompoundFile(head)) return null;
    const id = await rootClassId(source);
    // One that was cut short may have lost its directory, and has only its name.
    const kind = KINDS.find(({ classId, extension }) =>
      id === null ? extension === extensionOf(name) : id === classId + CLASS_ID_END,
    );
    return kind ? { format: 'msi', type: kind.type, role: 'installer' } : null;
  },
  read: readMsi,
};
