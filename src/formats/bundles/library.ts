// A runtime's or a package's many modules, joined into one child. They are counted and not judged
// one by one, yet every byte still meets the rules, so a borrowed name hides nothing.
import { memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { magic } from '../../bytes/bytes.ts';
import { countOf } from '../../common/format.ts';
import { joinedSource } from '../archive/joined-source.ts';
import type { Format } from '../format.ts';
import { hiddenFiles } from '../other/other.ts';
import { withoutFraming } from '../pyinstaller/framing.ts';

export const RUNTIME = 'Python runtime';
export type Language = 'Python' | 'JavaScript';

/** Only for someone who saves the file and looks at it. */
const firstLine = (language: Language): string => `Joined ${language} modules\n`;

/** With no dot in its last part, so that it has no extension. */
export function libraryName(path: string, modules: number): string {
  const last = path.lastIndexOf('/') + 1;
  return `${path.slice(0, last)}${path.slice(last).replaceAll('.', '_')} (${countOf(modules, 'file')})`;
}

export function joinModules(language: Language, modules: ByteSource[]): ByteSource {
  return joinedSource([memorySource(magic(firstLine(language))), ...modules]);
}

/** Only the format that joined the modules can give a child this one, so no file can claim it. */
export function libraryFormat(language: Language, isStock: boolean): Format {
  return {
    recognise: () => ({ format: 'library', type: `${language} modules`, role: 'script' }),
    read: async (file) => ({
      findings: [{ code: 'library-code', language }],
      isStock,
      searched:
        language === 'Python'
          ? await withoutFraming(file.source, firstLine(language).length)
          : undefined,
      parts: hiddenFiles(file),
    }),
  };
}
