// Scripts: those that Windows runs, shell scripts, Python, AppleScript and Node.js.
import { sliceOf } from '../../bytes/byte-source.ts';
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { childAt } from '../child.ts';
import type { Finding } from '../finding.ts';
import type { Context, Format, Part, InputFile, Reading } from '../format.ts';
import { isAppleDouble, isText } from '../other/kinds.ts';
import { hiddenFiles } from '../other/other.ts';
import { readText } from '../text.ts';
import { findAttachedFile } from './attached.ts';
import { startsFile } from './encodings.ts';
import { judgeUnixScript } from './judge-unix.ts';
import { deedsOf, judgeScript } from './judge.ts';
import { scriptKindOf } from './kinds.ts';
import { loadsOf } from './loads.ts';
import { readCode, type Code } from './read-code.ts';
import { bytesOfStatements } from './syntax/bytes.ts';
import { isUnixLanguage, type Language } from './syntax/spans.ts';
import { theftIn } from './theft.ts';

async function* partsOf(file: InputFile, { layers }: Code): AsyncGenerator<Part> {
  yield* layers;
  const { source, head } = file;
  if (!isText(head) && startsFile(head))
    yield childAt('the same bytes', source, { offset: 0, size: source.size });
  else yield* hiddenFiles(file);
}

export function theftFindings(code: Code): Finding[] {
  const theft = theftIn(code);
  return theft ? [{ code: 'script-steals', theft, ...deedsOf(code) }] : [];
}

/** Also for the commands that a settings file holds. */
export function readingOf(
  code: Code,
  language: Language,
  context: Context,
  isMacro = false,
): Reading {
  const { text } = code.syntax;
  const judged = isUnixLanguage(language)
    ? [judgeUnixScript(code, context)]
    : judgeScript(text, language, code, isMacro, context.mail);
  return {
    code: [{ text, language }],
    facts: {
      script: { actions: code.actions, ...(context.isInPackage && { loads: loadsOf(code) }) },
    },
    findings: [...theftFindings(code), ...judged],
    gaps: code.gaps,
    indicators: [...code.indicators, ...indicatorsIn(code.syntax.all('comment'))],
    parts: code.layers,
  };
}

export const script: Format = {
  recognise(file) {
    const kind = scriptKindOf(file);
    if (!kind || file.head.length === 0 || isAppleDouble(file.head)) return null;
    return { format: kind.format, type: kind.type, role: 'script' };
  },
  async read(file, context) {
    const { format, language } = scriptKindOf(file)!;
    const { source } = file;
    const end = (language === 'sh' && (await findAttachedFile(source))) || source.size;
    const { bytes, text, gaps } = await readText({
      source: sliceOf(source, { offset: 0, size: end }),
    });
    const code = readCode(text, language);
    const attached = childAt('attached file', source, { offset: end, size: source.size });
    return {
      ...readingOf(code, language, context, format === 'vba'),
      gaps: [...gaps, ...code.gaps],
      searched: gaps.length === 0 ? bytesOfStatements(bytes, code.syntax) : undefined,
      parts: attached.size > 0 ? [...code.layers, attached] : partsOf(file, code),
    };
  },
};
