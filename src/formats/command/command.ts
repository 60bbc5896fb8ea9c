// A text that holds only a command, such as one that a page asks its visitor to paste.
import { decodeText } from '../../bytes/text.ts';
import type { Format } from '../format.ts';
import { countPlainWords, FEW_WORDS, SHORT_NOTE_WORDS } from '../links/find.ts';
import { holdsMimeParts } from '../mail/mime-text.ts';
import { extensionOf } from '../names.ts';
import { isText } from '../other/kinds.ts';
import { theftFindings } from '../script/script.ts';
import { readText } from '../text.ts';
import { judgeCommand, TELLS_TO_PASTE } from './judge.ts';

/** The programs with which such commands start, in the Run box or in a terminal. */
const PROGRAMS =
  'p\\W?o\\W?w\\W?e\\W?r\\W?s\\W?h\\W?e\\W?l\\W?l|pwsh|cmd|%comspec%|mshta|msiexec|conhost|certutil|bitsadmin|rundll32|regsvr32|[wc]script|wmic|forfiles|schtasks|finger|nslookup|net(?= (?:use|user|localgroup) )|reg|ssh|scp|start|curl|wget|iwr|irm|iex|(?:invoke|start|set|add|new|remove)-\\w+|(?:ba|z)?sh|sudo|osascript|python3?|perl|node|echo|printf|eval|cd|chmod|xattr|rm|nohup|export';
const STARTS_COMMAND = new RegExp(
  `^(?:[$>] |PS [^>]{0,99}> ?)?["']?(?:[\\w:%\\\\/.]{0,60}[\\\\/])?(?:${PROGRAMS})(?:\\.exe)?["']?(?:[ (]|$)|^\\$\\w+ ?=|^[&.] ?[("'$]|^\\((?:New-Object|iwr|irm)\\b|^\\[[\\w.]+\\]::`,
  'i',
);
/** A sentence may start with "curl" or "Start" too, but has no options, pipes or variables. */
const HAS_SYNTAX =
  /\s[-/\u2013]{1,2}[a-z]|\||\$[a-z({_]|%\w+%|&&|\\\\|^\S+ +["']?https?:\S+(?: +#.*)?$|\)\.\w|^\S+ ?\(/i;
const COMMENT = /^(?:#|::|rem\s|\/\/)/i;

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

/** People copy the words around a command with it. Then only what it does shows that it is one. */
function isCommandWithNote(text: string, needsAlarm: boolean): boolean {
  const words = countPlainWords(text.replace(/ #.*/g, ''));
  if (words > (TELLS_TO_PASTE.test(text) ? SHORT_NOTE_WORDS : FEW_WORDS)) return false;
  if (holdsMimeParts(text)) return false;
  const { finding, isTelling } = judgeCommand(text);
  return isTelling && (finding.isAlarm || !needsAlarm);
}

export const command: Format = {
  recognise({ name, head, source }) {
    const extension = extensionOf(name);
    // A project's notes often show how to install it.
    const isNotes = /^(?:md|log)$/.test(extension);
    if (!(isNotes || /^(?:txt|text|)$/.test(extension)) || !isText(head)) return null;
    const text = decodeText(head);
    const isOne =
      !text.startsWith('#!') &&
      ((!isNotes && holdsOnlyCommands(text)) ||
        (source.size === head.length && isCommandWithNote(text, isNotes)));
    return isOne ? { format: 'command', type: 'Command', role: 'script' } : null;
  },
  async read(file, { mail }) {
    const { text, gaps } = await readText(file);
    const { code, finding } = judgeCommand(text, mail);
    return {
      code: [{ text, language: null }],
      facts: { script: { actions: code.actions } },
      findings: [finding, ...theftFindings(code)],
      gaps: [...gaps, ...code.gaps],
      indicators: code.indicators,
      parts: code.layers,
    };
  },
};
