// Builds small inert Windows Installer packages.
import { NAME_LETTERS, PAIRS, SINGLES, TABLE_MARK } from '../formats/msi/database.ts';
import { concat, words } from '../samples/writer/build-pe.ts';
import { buildCabinet } from './archives.ts';
import { buildCompoundFile, type CompoundContents } from './build-compound-file.ts';

type Cell = string | number;
/** Its first row names the columns. */
type Table = Cell[][];

export interface MsiSpec {
  /** They are installed to the folder "Example App". */
  files?: Record<string, Uint8Array>;
  /** Leaves the cabinet out. */
  isExternal?: boolean;
  binaries?: Record<string, Uint8Array>;
  actions?: [action: string, type: number, source: string, target: string][];
  properties?: Record<string, string>;
  tables?: Record<string, Table>;
  storages?: CompoundContents;
}

const [TEXT, SHORT] = [0xd48, 0x502];
const UTF8 = 65001;

function encodeName(name: string): string {
  return name.replace(/[\w.]{1,2}/g, ([first, second]) => {
    const [low, high] = [NAME_LETTERS.indexOf(first), NAME_LETTERS.indexOf(second)];
    return String.fromCharCode(second ? PAIRS + low + 64 * high : SINGLES + low);
  });
}

function databaseStreams(tables: Record<string, Table>): CompoundContents {
  const strings = [''];
  const stored = (cell: Cell): number => {
    if (typeof cell === 'number') return cell + 0x8000;
    return strings.includes(cell) ? strings.indexOf(cell) : strings.push(cell) - 1;
  };
  const byColumn = (rows: Table): Uint8Array =>
    words(
      2,
      rows[0].flatMap((_, i) => rows.map((row) => stored(row[i]))),
    );
  const filled = Object.entries(tables).filter(([, rows]) => rows.length > 1);
  const columns = filled.flatMap(([table, [names, first]]) =>
    names.map((name, i) => [table, i + 1, name, typeof first[i] === 'number' ? SHORT : TEXT]),
  );
  const streams = Object.fromEntries(filled.map(([name, [, ...rows]]) => [name, byColumn(rows)]));
  streams._Tables = byColumn(filled.map(([name]) => [name]));
  streams._Columns = byColumn(columns);
  const data = strings.slice(1).map((text) => new TextEncoder().encode(text));
  const pool = data.flatMap(({ length }) =>
    length > 0xffff ? [0x10000, length] : 0x10000 + length,
  );
  streams._StringPool = words(4, [UTF8, ...pool]);
  streams._StringData = concat(...data);
  return Object.fromEntries(
    Object.entries(streams).map(([name, bytes]) => [TABLE_MARK + encodeName(name), bytes]),
  );
}

export function buildMsi(spec: MsiSpec): Uint8Array {
  const { files = {}, binaries = {}, actions = [] } = spec;
  const properties = { ProductName: 'Example', ProductVersion: '1.2', Manufacturer: 'Exämple Org' };
  const streams = databaseStreams({
    Property: [['Property', 'Value'], ...Object.entries({ ...properties, ...spec.properties })],
    Directory: [
      ['Directory', 'Directory_Parent', 'DefaultDir'],
      ['TARGETDIR', '', 'SourceDir'],
      ['ProgramFilesFolder', 'TARGETDIR', '.'],
      ['APP', 'ProgramFilesFolder', 'EXAMPL~1|Example App:source'],
    ],
    Component: [
      ['Component', 'Directory_'],
      ['Main', 'APP'],
    ],
    File: [
      ['File', 'Component_', 'FileName'],
      ...Object.keys(files).map((name, i) => [`file${i}`, 'Main', `FILE~${i}|${name}`]),
    ],
    CustomAction: [['Action', 'Type', 'Source', 'Target'], ...actions],
    ...spec.tables,
  });
  const byKey = Object.values(files).map((bytes, i) => [`file${i}`, bytes]);
  if (byKey.length > 0 && !spec.isExternal) {
    streams[encodeName('files.cab')] = buildCabinet(Object.fromEntries(byKey));
  }
  for (const [key, bytes] of Object.entries(binaries)) streams[encodeName(`Binary.${key}`)] = bytes;
  return buildCompoundFile(
    { ...streams, ...spec.storages },
    '000c1084-0000-0000-c000-000000000046',
  );
}
