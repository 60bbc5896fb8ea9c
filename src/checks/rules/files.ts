// Reads the user's rules from a file, a folder or a zip.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import type { Entry } from '../../bytes/entry.ts';
import { decodeText } from '../../bytes/text.ts';
import { InputError, naming } from '../../common/errors.ts';
import { zipEntries } from '../../formats/archive/zip.ts';
import { checkRulesSize } from './limits.ts';

export interface RuleFile {
  /** Empty for typed rules. */
  name: string;
  text: string;
}

/** macOS puts a `._` file of attributes beside each file in a zip. */
const isRulesName = (path: string): boolean =>
  /\.(yara?|rules?)$/i.test(path) && !/(^|\/)\._/.test(path);

/** Enough for a licence and a first rule. */
const SNIFFED_BYTES = 65_536;

async function isZip(source: ByteSource): Promise<boolean> {
  return asText(await source.read(0, 2)) === 'PK';
}

async function readAll(entries: Entry[]): Promise<RuleFile[]> {
  if (entries.length === 0) {
    throw new InputError('No .yar, .yara, .rule or .rules file was found.');
  }
  checkRulesSize(entries);
  const files: RuleFile[] = [];
  for (const { path, open } of entries) {
    const bytes = await open((source) => source.read(0, source.size)).catch(naming(path));
    files.push({ name: path, text: decodeText(bytes) });
  }
  return files;
}

/** Among many files, rules are known by their names. */
export function readRuleFolder(entries: Entry[]): Promise<RuleFile[]> {
  return readAll(entries.filter(({ path }) => isRulesName(path)));
}

/** One chosen file is a zip of rules, or else rules, whatever its name. */
export function readRuleFile(entry: Entry): Promise<RuleFile[]> {
  return entry.open(async (source) =>
    (await isZip(source)) ? readRuleFolder(await zipEntries(source)) : readAll([entry]),
  );
}

/** Whatever the user chose together: rules files, zips of them, and folders. */
export async function readChosenRules(
  entries: Entry[],
): Promise<{ files: RuleFile[]; leftOut: string[] }> {
  const isLoose = ({ path }: Entry): boolean => !path.includes('/');
  if (entries.length === 1 && isLoose(entries[0])) {
    return { files: await readRuleFile(entries[0]), leftOut: [] };
  }
  const named = entries.filter(({ path }) => isRulesName(path));
  const others = entries.filter(({ path }) => !isRulesName(path));
  const [files, leftOut]: [RuleFile[], string[]] = [[], []];
  for (const entry of others.filter(isLoose)) {
    const { path } = entry;
    if (!(await holdRules([entry]).catch(naming(path)))) leftOut.push(path);
    else {
      for (const { name, text } of await readRuleFile(entry)) {
        files.push({ name: name === path ? name : `${path}/${name}`, text });
      }
    }
  }
  if (named.length > 0 || files.length === 0) files.unshift(...(await readAll(named)));
  return { files, leftOut };
}

/** Tells dropped rules from files that were dropped to be analysed. */
export async function holdRules(entries: Entry[]): Promise<boolean> {
  if (entries.some(({ path }) => isRulesName(path))) return true;
  if (entries.length !== 1) return false;
  return entries[0].open(async (source) => {
    if (await isZip(source))
      return (await zipEntries(source)).some(({ path }) => isRulesName(path));
    const start = decodeText(await source.read(0, SNIFFED_BYTES));
    return !start.includes('\0') && /\brule\s+\w+\s*[:{]/.test(start);
  });
}
