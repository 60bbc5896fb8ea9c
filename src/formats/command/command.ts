// A text that holds only a command, such as one that a page asks its visitor to paste.
import { decodeText } from '../../bytes/text.ts';
import type { Graded } from '../finding.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isText } from '../other/kinds.ts';
import {
  deedsOf,
  fetchesCode,
  riskOfSource,
  type Deeds,
  type SourceRisk,
} from '../script/judge.ts';
import { does, readCommand } from '../script/read-code.ts';
import { readText, theftFindings } from '../script/script.ts';

declare module '../finding.ts' {
  interface FindingData {
    /** `hasPretext`: it carries words that make it look like a check or a repair. */
    command: Deeds & Graded & { hasPretext: boolean; risk?: SourceRisk };
  }
}

/** The programs with which such commands start, in the Run box or in a terminal. */
const PROGRAMS =
  'p\\W?o\\W?w\\W?e\\W?r\\W?s\\W?h\\W?e\\W?l\\W?l|pwsh|cmd|%comspec%|mshta|msiexec|conhost|certutil|bitsadmin|rundll32|regsvr32|[wc]script|wmic|forfiles|schtasks|finger|nslookup|net|reg|ssh|scp|start|curl|wget|iwr|irm|iex|(?:invoke|start|set|add|new|remove)-\\w+|(?:ba|z)?sh|sudo|osascript|python3?|perl|node|echo|printf|eval|cd|chmod|xattr|rm|nohup|export';
const STARTS_COMMAND = new RegExp(
  `^(?:[$>] |PS [^>]{0,99}> ?)?["']?(?:[\\w:%\\\\/.]{0,60}[\\\\/])?(?:${PROGRAMS})(?:\\.exe)?["']?(?:[ (]|$)|^\\$\\w+ ?=|^[&.] ?[("'$]|^\\((?:New-Object|iwr|irm)\\b|^\\[[\\w.]+\\]::`,
  'i',
);
/** A sentence may start with "curl" or "Start" too, but has no options, pipes or variables. */
const HAS_SYNTAX =
  /\s[-/\u2013]{1,2}[a-z]|[|$%]|&&|\\\\|^\S+ +["']?https?:\S+(?: +#.*)?$|\)\.\w|^\S+ ?\(/i;
const COMMENT = /^(?:#|::|rem\s|\/\/)/i;
const PRETEXT =
  /robot|captcha|\bhuman\b|\bverif(?:y|ication)\b(?![.\w/-])|ray id|cloudflare(?![.\w])|press (?:ok|enter)|[✅✔]/i;
/** These fetch code and run it in one step, and no installer's guide uses them. */
const MISUSED_TOOLS =
  /\b(?:mshta|regsvr32|rundll32|certutil|bitsadmin|finger|nslookup|wmic|conhost|forfiles)\b/i;

const isCommand = (line: string): boolean => STARTS_COMMAND.test(line) && HAS_SYNTAX.test(line);

/** An article that quotes a command has sentences around it. */
function holdsOnlyCommands(text: string): boolean {
  const lines = text
    .replace(/[\\`^]\r?\n/g, ' ')
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/\s+/g, ' '))
    .filter((line) => line && !COMMENT.test(line));
  const isSentence = (line: string): boolean =>
    !isCommand(line) && /^[\p{L}\d\s,.:;!?'’“”"+()-]+$/u.test(line) && line.split(' ').length > 4;
  return lines.length > 0 && isCommand(lines[0]) && !lines.some(isSentence);
}

export const command: Format = {
  recognise: ({ name, head }) =>
    /^(?:txt|text|)$/.test(extensionOf(name)) &&
    isText(head) &&
    !decodeText(head).startsWith('#!') &&
    holdsOnlyCommands(decodeText(head))
      ? { format: 'command', type: 'Command', role: 'script' }
      : null,
  async read(file, { mail }) {
    const { text, gaps } = await readText(file);
    const code = readCommand(text);
    const hasPretext = PRETEXT.test(text);
    const isHidden = code.hiding.length > 0 || does(code, 'hide') || / {40}/.test(text);
    const downloads = does(code, 'download');
    const risk = fetchesCode(code) ? riskOfSource(code, mail) : undefined;
    const isAlarm =
      code.hiding.length > 0 ||
      risk !== undefined ||
      does(code, 'weaken') ||
      (downloads && (isHidden || hasPretext || MISUSED_TOOLS.test(text)));
    const isGrave = fetchesCode(code) && (isHidden || hasPretext);
    return {
      code: [{ text, language: null }],
      facts: { script: { actions: code.actions } },
      findings: [
        { code: 'command', isAlarm, isGrave, hasPretext, risk, ...deedsOf(code) },
        ...theftFindings(code),
      ],
      gaps: [...gaps, ...code.gaps],
      indicators: code.indicators,
      parts: code.layers,
    };
  },
};
