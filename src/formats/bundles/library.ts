// A runtime's or a package's many modules, joined into one child. They are counted and not judged
// one by one, yet every byte still meets the rules, so a borrowed name hides nothing.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, magic } from '../../bytes/bytes.ts';
import { countOf } from '../../common/format.ts';
import { joinedSource } from '../archive/joined-source.ts';
import type { Format } from '../format.ts';
import { baseName, extensionOf } from '../names.ts';
import { hiddenFiles } from '../other/other.ts';
import { withoutFraming } from '../pyinstaller/framing.ts';

export const RUNTIME = 'Python runtime';
export type Language = 'Python' | 'JavaScript';

const firstLine = (language: Language): string => `Joined ${language} modules\n`;
const FIRST_LINE = /^Joined (Python|JavaScript) modules\n/;
const languageOf = (head: Uint8Array): Language | undefined =>
  FIRST_LINE.exec(asText(head.subarray(0, 32)))?.[1] as Language | undefined;

/** With no dot in its last part, so that it has no extension. */
export function libraryName(path: string, modules: number): string {
  const last = path.lastIndexOf('/') + 1;
  return `${path.slice(0, last)}${path.slice(last).replaceAll('.', '_')} (${countOf(modules, 'file')})`;
}

export function joinModules(language: Language, modules: ByteSource[]): ByteSource {
  return joinedSource([memorySource(magic(firstLine(language))), ...modules]);
}

export const library: Format = {
  recognise({ name, head }) {
    // A script that borrows the first line is still judged as a script.
    const language = extensionOf(name) === '' && languageOf(head);
    return language ? { format: 'library', type: `${language} modules`, role: 'script' } : null;
  },
  async read(file) {
    const language = languageOf(file.head)!;
    const start = firstLine(language).length;
    return {
      findings: [{ code: 'library-code', severity: 'undecided', language }],
      isStock: language === 'JavaScript' || baseName(file.name).startsWith(RUNTIME.toLowerCase()),
      searched: language === 'Python' ? await withoutFraming(file.source, start) : undefined,
      parts: hiddenFiles(file),
    };
  },
};
