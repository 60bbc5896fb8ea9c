// Inno Setup's compiled [Code]. Its logic is not followed; its imports say what it is able to do.
import { asText, magic, startsWith } from '../../bytes/bytes.ts';
import { readIndex } from '../bundles/tables.ts';
import { MAX_QUOTED } from '../bundles/limits.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { hiddenFiles } from '../other/other.ts';

export const CODE_NAME = '[Code]';

/** By the names of the functions that Setup offers to scripts. */
const ABILITIES = {
  run: [
    'EXEC',
    'SHELLEXEC',
    'EXECASORIGINALUSER',
    'SHELLEXECASORIGINALUSER',
    'EXECANDLOGOUTPUT',
    'EXECANDCAPTUREOUTPUT',
  ],
  download: ['DOWNLOADTEMPORARYFILE', 'DOWNLOADTEMPORARYFILEWITHISSIGVERIFY', 'CREATEDOWNLOADPAGE'],
  registry: [
    'REGWRITESTRINGVALUE',
    'REGWRITEEXPANDSTRINGVALUE',
    'REGWRITEDWORDVALUE',
    'REGWRITEBINARYVALUE',
  ],
  write: ['SAVESTRINGTOFILE', 'SAVESTRINGSTOFILE', 'FILECOPY', 'COPYFILE'],
  com: ['CREATEOLEOBJECT', 'CREATECOMOBJECT'],
};
export type Ability = keyof typeof ABILITIES | 'libraries';
// eslint-disable-next-line no-control-regex
const LIBRARY_IMPORT = /dll:(?:\w{1,9}:){0,2}([ -9;-~]{1,128})\x00(\w{1,128})\x00/g;

export const pascalScript: Format = {
  // With any other extension, Windows would open it as that type.
  recognise: ({ name, head }) =>
    startsWith(head, magic('IFPS')) && /^(|bin)$/.test(extensionOf(name))
      ? { format: 'pascal-script', type: 'Compiled Pascal Script', role: 'script' }
      : null,
  async read(file) {
    const text = asText(await readIndex(file.source));
    // An imported name is stored after its length.
    const isImported = (name: string): boolean =>
      text.includes(String.fromCharCode(name.length) + name);
    const abilities = Object.entries(ABILITIES).flatMap(([ability, names]) =>
      names.some(isImported) ? [ability as Ability] : [],
    );
    const imports = new Set<string>();
    for (const [, library, name] of text.matchAll(LIBRARY_IMPORT)) {
      if (imports.add(`${library}!${name}`).size >= MAX_QUOTED) break;
    }
    if (imports.size > 0) abilities.push('libraries');
    return {
      facts: { setupCode: { imports: [...imports] } },
      findings: [{ code: 'setup-code', abilities }],
      parts: hiddenFiles(file),
    };
  },
};
