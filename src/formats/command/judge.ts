// What a command that someone is told to paste would do.
import { refang } from '../../common/defang.ts';
import type { Finding, Graded } from '../finding.ts';
import type { MailOrigin } from '../format.ts';
import { outsideShare } from '../lnk/remote.ts';
import {
  deedsOf,
  fetchesCode,
  riskOfSource,
  type Deeds,
  type SourceRisk,
} from '../script/judge.ts';
import { does, readCommand, type Code } from '../script/read-code.ts';
import { theftIn } from '../script/theft.ts';

declare module '../finding.ts' {
  interface FindingData {
    /** `hasPretext`: it carries words that make it look like a check or a repair. */
    command: Deeds & Graded & { hasPretext: boolean; risk?: SourceRisk };
  }
}

type CommandFinding = Extract<Finding, { code: 'command' }>;

const RUN_BOX = /\bwin(?:dows)?(?: key| logo| button)? ?\+ ?[rx]\b|\bRun (?:box|dialog|window)\b/i;
export const TELLS_TO_PASTE = new RegExp(
  `${RUN_BOX.source}|\\b(?:paste|copy|run|enter|type|execute) (?:this|these|it|the (?:following|command|code|line))\\b|\\bopen (?:the |a |your )?(?:terminal|powershell|command prompt)`,
  'i',
);
const PRETEXT =
  /\brobot\b|captcha|\bhuman\b|\bverif(?:y|ication)\b|ray id|cloudflare|press (?:ok|enter)|[✅✔]/i;
const OPTION_OR_PATH = /(?<!\S)(?:-\S+|\S*\w[./\\]\w\S*)/g;
/** These fetch code and run it in one step, and no installer's guide uses them. */
const MISUSED_TOOLS =
  /\b(?:mshta|regsvr32|rundll32|certutil|bitsadmin|finger|nslookup|wmic|conhost|forfiles|pcalua)\b/i;
/** The Run box starts a file straight from another computer. */
const SHARED_PROGRAM =
  /\\\\[\w.@-]{1,253}\\[^\n"]{0,260}\.(?:exe|bat|cmd|lnk|hta|vbs|js|ps1|msi)\b/i;
/** With the blank lines around it. The look-behind keeps a long run of spaces linear. */
const LINE_BREAK = /(?<!\s)\s*\n/;
const MAX_LINES_AFTER = 12;

/** Without what a chat, a ticket or a terminal puts around it. */
const asTyped = (text: string): string =>
  refang(text)
    .replace(/^[ \t]{0,9}(?:```\w{0,20}|(?:[\w.-]{1,64}@[^\n$%]{1,99})?[$%>] )/gm, '')
    .replace(/(?<=\w)\^(?=\w)/g, '');

/** `isTelling`: it does something that no sentence would seem to do by chance. */
export function judgeCommand(
  written: string,
  mail?: MailOrigin,
): { code: Code; finding: CommandFinding; isTelling: boolean } {
  const text = asTyped(written);
  const code = readCommand(text);
  const share = outsideShare(SHARED_PROGRAM.exec(text)?.[0]);
  const hasPretext = PRETEXT.test(text.replace(OPTION_OR_PATH, ''));
  const isHidden =
    code.hiding.length > 0 || does(code, 'hide') || / {40}|(?:\w\^){3}/.test(written);
  const risk = fetchesCode(code) ? riskOfSource(code, mail) : undefined;
  const isAlarm =
    code.hiding.length > 0 ||
    risk !== undefined ||
    share !== null ||
    does(code, 'weaken') ||
    (does(code, 'download') && (isHidden || hasPretext || MISUSED_TOOLS.test(text)));
  const isGrave = fetchesCode(code) && (isHidden || hasPretext);
  const deeds = deedsOf(code);
  const fromShare: Partial<Deeds> = share
    ? { kinds: [...new Set([...deeds.kinds, 'download', 'run'] as const)], source: share }
    : {};
  return {
    code,
    finding: { code: 'command', isAlarm, isGrave, hasPretext, risk, ...deeds, ...fromShare },
    isTelling:
      share !== null ||
      fetchesCode(code) ||
      theftIn(code) !== undefined ||
      (isAlarm && does(code, 'download', 'run', 'evaluate', 'weaken')) ||
      code.hiding.includes('encoded-command'),
  };
}

/** For the text of an e-mail that tells its reader to paste a command. */
export function commandAskedFor(text: string): CommandFinding[] {
  const at = text.search(TELLS_TO_PASTE);
  if (at < 0) return [];
  const lines = text.slice(text.lastIndexOf('\n', at) + 1).split(LINE_BREAK, MAX_LINES_AFTER);
  const asked = lines.map((line) => judgeCommand(line)).find(({ isTelling }) => isTelling);
  return asked ? [{ ...asked.finding, isAlarm: asked.finding.isAlarm || RUN_BOX.test(text) }] : [];
}
