// The paths at which a Windows Installer package puts its files, which its cabinets know only by key.
import { MAX_FOLDER_DEPTH, MAX_PATH_LENGTH } from '../bundles/limits.ts';
import { childPath } from '../bundles/stock.ts';
import type { Database, MsiRow } from './database.ts';

/** Windows puts these where it likes, whatever the package calls them. */
const KNOWN_FOLDER =
  /^((AdminTools|AppData|CommonAppData|CommonFiles(64)?|Desktop|Favorites|Fonts|LocalAppData|MyPictures|Personal|ProgramFiles(64)?|ProgramMenu|SendTo|StartMenu|Startup|System(16|64)?|Temp|Template|Windows)Folder|WindowsVolume)$/;

/** Of "SHORT~1|Long name". */
const longName = (names: string): string => names.slice(-MAX_PATH_LENGTH).split('|').at(-1)!;

export const byKey = (rows: MsiRow[], key: string): Map<string | undefined, MsiRow> =>
  new Map(rows.map((row) => [row[key], row]));

function folderPath(folders: Map<string | undefined, MsiRow>, key = ''): string {
  let path = '';
  for (let depth = 0; depth < MAX_FOLDER_DEPTH && path.length < MAX_PATH_LENGTH; depth++) {
    if (KNOWN_FOLDER.test(key)) return `[${key}]/${path}`;
    const { Directory_Parent: parent, DefaultDir = '' } = folders.get(key) ?? {};
    if (!parent || parent === key) break;
    // After a colon comes its name on the source disk.
    const name = longName(DefaultDir.slice(0, MAX_PATH_LENGTH).split(':')[0]);
    if (name !== '.') path = `${name}/${path}`;
    key = parent;
  }
  return path;
}

/** By each file's key. */
export async function filePaths(database: Database): Promise<Map<string, string>> {
  const folders = byKey(await database.rows('Directory'), 'Directory');
  const components = byKey(await database.rows('Component'), 'Component');
  const known = new Map<string | undefined, string>();
  const paths = new Map<string, string>();
  for (const { File = '', FileName = '', Component_ } of await database.rows('File')) {
    const folder = components.get(Component_)?.Directory_;
    if (!known.has(folder)) known.set(folder, folderPath(folders, folder));
    paths.set(File, childPath(known.get(folder) + longName(FileName)));
  }
  return paths;
}
