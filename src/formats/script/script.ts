// Scripts that Windows runs: PowerShell, batch, JScript, VBScript, and the pages that wrap them.
import { decodeText } from '../../bytes/text.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childAt } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Format, Part, InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isAppleDouble, isText } from '../other/kinds.ts';
import { hiddenFiles } from '../other/other.ts';
import { startsFile } from './encodings.ts';
import { judgeScript } from './judge.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { readCode, type Code } from './read-code.ts';
import { bytesOfStatements } from './syntax/bytes.ts';
import type { Language } from './syntax/spans.ts';

const POWERSHELL = ['powershell', 'PowerShell script', 'ps1'] as const;
const BATCH = ['batch', 'Batch file', 'cmd'] as const;
const JAVASCRIPT = ['javascript', 'JavaScript or JScript', 'js'] as const;
const VBSCRIPT = ['vbscript', 'VBScript', 'vbs'] as const;
const WSF = ['wsf', 'Windows script file', 'hta'] as const;

/** Windows goes by the name alone, so a script may start as a picture or a PDF does. */
const KINDS = new Map<string, readonly [format: string, type: string, language: Language]>(
  Object.entries({
    ps1: POWERSHELL,
    psm1: POWERSHELL,
    bat: BATCH,
    cmd: BATCH,
    js: JAVASCRIPT,
    jse: JAVASCRIPT,
    mjs: JAVASCRIPT,
    cjs: JAVASCRIPT,
    vbs: VBSCRIPT,
    vbe: VBSCRIPT,
    vba: ['vba', 'VBA macro', 'vbs'] as const,
    wsf: WSF,
    sct: WSF,
    hta: ['hta', 'HTML application', 'hta'] as const,
  }),
);

export async function readText({
  source,
}: InputFile): Promise<{ bytes: Uint8Array; text: string; gaps: Gap[] }> {
  // Zeros between the letters hide nothing from cmd.exe, and nor does a false byte-order mark.
  const bytes = await source.read(0, MAX_TEXT_BYTES);
  const isFalseMark = bytes[0] === 0xff && bytes[1] === 0xfe && !bytes.subarray(0, 64).includes(0);
  const text = decodeText(isFalseMark ? bytes.subarray(2) : bytes).replaceAll('\0', '');
  const tooLong: Gap = { code: 'limit', limit: 'text-bytes', max: MAX_TEXT_BYTES };
  return { bytes, text, gaps: source.size > MAX_TEXT_BYTES ? [tooLong] : [] };
}

async function* partsOf(file: InputFile, { layers }: Code): AsyncGenerator<Part> {
  yield* layers;
  const { source, head } = file;
  if (!isText(head) && startsFile(head))
    yield childAt('the same bytes', source, { offset: 0, size: source.size });
  else yield* hiddenFiles(file);
}

export const script: Format = {
  recognise({ name, head }) {
    const kind = KINDS.get(extensionOf(name));
    if (!kind || head.length === 0 || isAppleDouble(head)) return null;
    return { format: kind[0], type: kind[1], role: 'script' };
  },
  async read(file, { mail }) {
    const [format, , language] = KINDS.get(extensionOf(file.name))!;
    const { bytes, text, gaps } = await readText(file);
    const code = readCode(text, language);
    return {
      code: [{ text, language }],
      facts: { script: { actions: code.actions } },
      findings: judgeScript(text, language, code, format === 'vba', mail),
      gaps: [...gaps, ...code.gaps],
      indicators: [...code.indicators, ...indicatorsIn(code.syntax.all('comment'))],
      searched: gaps.length === 0 ? bytesOfStatements(bytes, code.syntax) : undefined,
      parts: partsOf(file, code),
    };
  },
};
