// What a script's deeds and its hiding amount to. A download is a fact; hiding one is an alarm.
import type { Finding } from '../../verdict/finding.ts';
import { WINDOWS_SCRIPT_HOST, type ActionKind } from './actions.ts';
import { does, type Code, type Hiding, type Language } from './read-code.ts';

/** What a sentence on a script or a shortcut is made from. */
export interface Deeds {
  kinds: ActionKind[];
  hiding: Hiding[];
  hosts: string[];
}

/** The mark of Microsoft's Script Encoder. */
const SCRIPT_ENCODER = /#@~\^.{6}==/;
/** The names that JavaScript obfuscators give. Minifiers give short ones. */
const MACHINE_NAMES = /\b_0x[\da-f]{4,6}\b/g;
const MIN_MACHINE_NAMES = 12;
/** Windows cannot run such JavaScript by a double click: it needs Node.js, a bundler or a page. */
const FOR_NODE_OR_A_PAGE =
  /\brequire\(|\bexports\b|^\s{0,9}(?:import|export)\b|\b(?:document|window|self|globalThis|console|process)\.|\bdefine\(|=>|\b(?:const|let) /m;
/** JScript that calls by a computed name can reach anything without naming it. */
const COMPUTED_CALL = /\] ?\(|\bthis ?\[|\bFunction ?\(|\.constructor\b|\bnew \w+ ?\(\w+ ?[[(]/;

export function deedsOf({ actions, hiding, hosts }: Code): Deeds {
  return { kinds: actions.map(({ kind }) => kind), hiding, hosts };
}

export const fetchesCode = (code: Code): boolean =>
  does(code, 'download') && does(code, 'run', 'evaluate');

export function isObfuscated(text: string): boolean {
  return SCRIPT_ENCODER.test(text) || (text.match(MACHINE_NAMES)?.length ?? 0) >= MIN_MACHINE_NAMES;
}

export function judgeScript(text: string, language: Language, code: Code): Finding {
  const deeds = deedsOf(code);
  const isNodeOrPage =
    language === 'js' && !WINDOWS_SCRIPT_HOST.test(text) && FOR_NODE_OR_A_PAGE.test(text);
  const hidesCode = code.hiding.some((how) => how !== 'encoded-file');
  const drops =
    code.hiding.includes('encoded-file') && !isNodeOrPage && does(code, 'run', 'evaluate', 'write');
  const isHidden = hidesCode && (!isNodeOrPage || fetchesCode(code));
  const worksUnseen = does(code, 'hide') && does(code, 'download', 'weaken');

  if (isHidden || drops || worksUnseen) {
    const isGrave =
      (isHidden && (fetchesCode(code) || does(code, 'weaken'))) ||
      (drops && (hidesCode || does(code, 'hide')));
    return {
      code: 'script-hides',
      severity: isGrave && !isNodeOrPage ? 'malware-like' : 'suspicious',
      ...deeds,
    };
  }
  const runsACipher = code.opaqueBytes > 0 && !isNodeOrPage && does(code, 'evaluate', 'write');
  if (runsACipher || isObfuscated(text))
    return { code: 'script-scrambled', severity: 'suspicious' };

  const callsBlindly = language === 'js' && !isNodeOrPage && COMPUTED_CALL.test(text);
  const isOpenEnded = isNodeOrPage
    ? fetchesCode(code)
    : does(code, 'download', 'evaluate', 'persist', 'weaken') || code.opaqueBytes > 0;
  if (callsBlindly && !isOpenEnded) return { code: 'script-indirect', severity: 'undecided' };
  return isOpenEnded
    ? { code: 'script-reaches-out', severity: 'undecided', ...deeds }
    : { code: 'script-plain', severity: 'clear', ...deeds };
}
