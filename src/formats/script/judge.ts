// What a script's deeds and its hiding amount to. A download is a fact; hiding one is an alarm.
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { KIB } from '../../common/sizes.ts';
import type { Finding } from '../finding.ts';
import { webAddress } from '../links/unwrap.ts';
import { trickOfHost } from '../links/judge.ts';
import { outsideHost } from '../lnk/remote.ts';
import type { MailOrigin } from '../format.ts';
import { actionsIn, type Action } from './actions.ts';
import { MAX_QUOTED_CHARACTERS } from './limits.ts';
import { Syntax } from './syntax/syntax.ts';
import { COMPUTED_COMMAND, does, hostsOf, type Code, type Hiding } from './read-code.ts';
import type { Language } from './syntax/spans.ts';
import { RUNS_DECODED } from './unix-words.ts';
import { WINDOWS_SCRIPT_HOST } from './windows-words.ts';
import type { ActionKind } from './word.ts';

/** What a sentence on a script or a shortcut is made from. */
export interface Deeds {
  kinds: ActionKind[];
  hiding: Hiding[];
  hosts: string[];
  /** Where it downloads from, if that can be told. */
  source?: string;
  /** The start of the first code that it hides, or else its most serious line. */
  command?: string;
}

/** The mark of Microsoft's Script Encoder. */
const SCRIPT_ENCODER = /#@~\^.{6}==/;
/** The names that JavaScript obfuscators give. Minifiers give short ones. */
const MACHINE_NAMES = /\b_0x[\da-f]{4,6}\b/g;
const MIN_MACHINE_NAMES = 12;
/** Variation selectors show as nothing, and each can stand for a byte. */
const INVISIBLE_DATA = /\p{Variation_Selector}{24}/u;
/** Windows cannot run such JavaScript by a double click: it needs Node.js, a bundler or a page. */
const FOR_NODE_OR_A_PAGE =
  /\brequire\(|\bexports\b|^\s{0,9}(?:import|export)\b|\b(?:document|window|self|globalThis|console|process)\.|\bdefine\(|\bBuffer\.from\(|=>|\b(?:const|let) /m;
/** JScript that calls by a computed name can reach anything without naming it. */
const COMPUTED_CALL = /\] ?\(|\bthis ?\[|\bFunction ?\(|\.constructor\b|\bnew \w+ ?\(\w+ ?[[(]/;

/** Basic that works out which object to make, and batch that spells a command letter by letter. */
const COMPUTED_OBJECT = /\b(?:Create|Get)Object ?\( ?[a-z]/i;
const SPELT_OUT = /(?:%\w{1,64}:~-?\d{1,3},1%){4}/;
/** Deleting a whole drive or all of a user's files. Build scripts delete folders of their own. */
const WIPES =
  /\b(?:rd|rmdir|del|Remove-Item) [^\n]{0,40}?(?:\b[a-z]:(?:\\Users|\\Windows)?|%userprofile%|\$HOME|\$env:USERPROFILE)\\?[*.]{0,3}(?:["'\s]|$)/i;
const WEBDAV = /^\\\\.*@/;
/** A script this short has one purpose, so its lines belong together. So do lines this near. */
const SHORT_SCRIPT_CHARACTERS = 2 * KIB;
const NEAR_LINES = 5;
/** Enough to name a file, fetch it and start it, and little else. */
const FEW_STATEMENTS = 12;
/** What is left of these once a text is unscrambled makes its letters only while it runs. */
const MAKES_TEXT =
  /\bChr[WB]?\$?\( ?[a-z(]|fromCharCode|-bxor|\[char(?:\[\])?\] ?[$(]|FromBase64String/i;
const CALLS_A_VARIABLE = /(?:^|[\s;|({=])[&.] ?\(?\$/;

/** No installer's guide has these programs run what lies at an address. */
const runsFromAddress = ({ kind, word }: Action): boolean =>
  kind === 'download' && /^(?:mshta|regsvr32|wmic)$/.test(word);

export const isShort = ({ plain }: Code): boolean =>
  plain.statements.replace(/\s+/g, ' ').length < SHORT_SCRIPT_CHARACTERS;

const countStatements = ({ plain }: Code): number =>
  plain.statements.split(/[\r\n;]+/).filter((line) => /\w/.test(line)).length;

function sourceOf(code: Code): string | undefined {
  const { actions, hosts } = code;
  const download = actions.find(({ kind }) => kind === 'download');
  if (!download) return undefined;
  // The address may be in a variable.
  const lines = [download, ...(code.dialect === 'sh' ? actionsIn(code.plain, 'sh') : [])];
  const named = indicatorsIn(
    lines.flatMap(({ kind, quote }) => (kind === 'download' ? quote : [])).join('\n'),
  );
  // A quotation may break off in the middle of a name.
  const inLine = hostsOf(named).find((host) => hosts.includes(host));
  if (hosts.length === 0) return named.find(({ kind }) => kind === 'domain')?.value;
  // The only address in a long script may as well be its home page.
  const isOnly = hosts.length === 1 && (isShort(code) || !download.line);
  return inLine ?? (isOnly ? hosts[0] : undefined);
}

export function deedsOf(code: Code): Deeds {
  const { actions, hiding, hosts, decodedTexts } = code;
  const source = sourceOf(code);
  const telling = (hiding.length > 0 && decodedTexts[0]) || actions[0]?.quote;
  const command = telling
    ?.slice(0, 2 * MAX_QUOTED_CHARACTERS)
    .replace(/\s+/g, ' ')
    .trim();
  return {
    kinds: actions.map(({ kind }) => kind),
    hiding,
    hosts,
    ...(source && { source }),
    ...(command && { command }),
  };
}

/** A host that the text reaches for, and nowhere spells out. */
export const hiddenHostOf = ({ hiddenIndicators }: Code, text: string): string | undefined =>
  hostsOf(hiddenIndicators).find((host) => !text.includes(host));

export const fetchesCode = (code: Pick<Code, 'actions'>): boolean =>
  does(code, 'download') && does(code, 'run', 'evaluate');

export const onlyFetches = (code: Code): boolean =>
  fetchesCode(code) && isShort(code) && countStatements(code) <= FEW_STATEMENTS;

/** What sets a downloader apart from an ordinary install script. */
export type SourceRisk = 'ip-address' | 'look-alike' | 'plain-http' | 'mailed';

export function riskOfSource({ indicators }: Code, mail?: MailOrigin): SourceRisk | undefined {
  const outside = indicators.filter(({ kind, value }) => kind === 'url' && outsideHost(value));
  const trick = hostsOf(outside)
    .map((host) => trickOfHost(webAddress(`https://${host}`)?.hostname ?? '', mail?.recipients))
    .find(Boolean);
  if (trick) return trick.trick === 'ip-address' ? 'ip-address' : 'look-alike';
  if (outside.some(({ value }) => /^(?:http|ftp):/i.test(value))) return 'plain-http';
  return mail && 'mailed';
}

export function isObfuscated(text: string): boolean {
  return (
    SCRIPT_ENCODER.test(text) ||
    SPELT_OUT.test(text) ||
    INVISIBLE_DATA.test(text) ||
    (text.match(MACHINE_NAMES)?.length ?? 0) >= MIN_MACHINE_NAMES
  );
}

/** A long installer may hide the window of one step, and download in another. */
function worksUnseen(code: Code): boolean {
  const { actions } = code;
  const hide = actions.find(({ kind }) => kind === 'hide');
  const isNear = (line: number | null): boolean =>
    isShort(code) || !line || !hide?.line || Math.abs(line - hide.line) <= NEAR_LINES;
  return (
    hide !== undefined &&
    actions.some(({ kind, line }) => kind === 'weaken' || (kind === 'download' && isNear(line)))
  );
}

/** No lexer sees every way from a comment or a message to a shell, so such a script is not cleared. */
function mayRunItsProse(code: Code): boolean {
  if (!does(code, 'run', 'write')) return false;
  const prose = new Syntax(`${code.syntax.all('comment')}\n${code.syntax.all('message')}`, null);
  const actions = actionsIn(prose, 'hta');
  return does({ actions }, 'download') && does({ actions }, 'evaluate', 'hide');
}

function callsBlindly(language: Language, code: Code): boolean {
  if (mayRunItsProse(code)) return true;
  const { statements, code: bare } = code.plain;
  const starts = does(code, 'run') || (language === 'ps1' && CALLS_A_VARIABLE.test(bare));
  if (starts && MAKES_TEXT.test(statements)) return true;
  if (language === 'cmd') return false;
  if (language === 'ps1') {
    return [...statements.matchAll(new RegExp(COMPUTED_COMMAND, 'gi'))].some(
      ({ index }) => bare[index] !== ' ',
    );
  }
  const isJScript = language === 'js' || /<script\b/i.test(statements);
  return COMPUTED_OBJECT.test(statements) || (isJScript && COMPUTED_CALL.test(statements));
}

/** A macro is weighed with its document, which knows whether it starts by itself. */
export function judgeScript(
  text: string,
  language: Language,
  code: Code,
  isMacro: boolean,
  mail?: MailOrigin,
): Finding[] {
  const [deeds, { statements }] = [deedsOf(code), code.plain];
  const isNodeOrPage =
    language === 'js' &&
    !WINDOWS_SCRIPT_HOST.test(statements) &&
    FOR_NODE_OR_A_PAGE.test(code.syntax.code);
  const hidesCode = code.hiding.some((how) => how !== 'encoded-file');
  const drops =
    code.hiding.includes('encoded-file') && !isNodeOrPage && does(code, 'run', 'evaluate', 'write');
  const isHidden =
    hidesCode && (!isNodeOrPage || fetchesCode(code) || RUNS_DECODED.test(statements));
  const onlyUnpacks = drops && code.holdsOnlyArchives && !hidesCode && !does(code, 'hide');

  if (isHidden || (drops && !onlyUnpacks) || worksUnseen(code)) {
    const isGrave =
      (isHidden && (fetchesCode(code) || does(code, 'weaken'))) ||
      (drops && (hidesCode || does(code, 'hide')));
    return [{ code: 'script-hides', isGrave: isGrave && !isNodeOrPage, ...deeds }];
  }
  const conduct = judgeConduct(text, language, code, { isMacro, isNodeOrPage, mail });
  return onlyUnpacks
    ? [conduct, { code: 'script-hides', isGrave: false, onlyUnpacks, ...deeds }]
    : [conduct];
}

/** Of a script that hides no command. */
function judgeConduct(
  text: string,
  language: Language,
  code: Code,
  { isMacro, isNodeOrPage, mail }: { isMacro: boolean; isNodeOrPage: boolean; mail?: MailOrigin },
): Finding {
  const [deeds, { statements }] = [deedsOf(code), code.plain];
  const runsACipher = code.opaqueBytes > 0 && !isNodeOrPage && does(code, 'evaluate', 'write');
  if (runsACipher || isObfuscated(text)) return { code: 'script-scrambled', isAlarm: true };

  // Install scripts are PowerShell or batch. Mailed ones are of the kinds that a double click runs.
  const isClicked = !isMacro && !isNodeOrPage && ['js', 'vbs', 'hta'].includes(language);
  const isDownloader =
    (isClicked && fetchesCode(code) && isShort(code)) ||
    code.actions.some(({ word }) => WEBDAV.test(word)) ||
    (!isMacro && onlyFetches(code) && code.actions.some(runsFromAddress));
  const risk = !isMacro && onlyFetches(code) ? riskOfSource(code, mail) : undefined;
  if (isDownloader || risk) return { code: 'script-downloader', ...deeds, risk };

  const isOpenEnded = isNodeOrPage
    ? fetchesCode(code) || does(code, 'persist', 'prompt')
    : does(code, 'download', 'evaluate', 'persist', 'weaken') ||
      code.opaqueBytes > 0 ||
      (does(code, 'delete') && WIPES.test(statements));
  if (isOpenEnded) return { code: 'script-reaches-out', ...deeds };
  if (!isNodeOrPage && callsBlindly(language, code)) {
    return hiddenHostOf(code, text)
      ? { code: 'script-scrambled', isAlarm: true }
      : { code: 'script-indirect' };
  }
  // There are more ways to download than any list holds, but each needs an address.
  const isForWindows = language !== 'js' || WINDOWS_SCRIPT_HOST.test(statements);
  const [host] =
    isForWindows && !isMacro
      ? hostsOf([...code.hiddenIndicators, ...indicatorsIn(statements)])
      : [];
  return host ? { code: 'script-names-site', host } : { code: 'script-plain', ...deeds };
}
