// Weighs a page by the tricks of mailed ones. Each function below looks for one of them.
import { indicatorsIn } from '../../common/indicators/indicators.ts';
import { KIB } from '../../common/sizes.ts';
import type { Finding } from '../finding.ts';
import { outsideHost } from '../lnk/remote.ts';
import { hiddenHostOf, isObfuscated } from '../script/judge.ts';
import { MAX_QUOTED_CHARACTERS } from '../script/limits.ts';
import { hostsOf, type Code } from '../script/read-code.ts';
import type { PageOutline } from './outline.ts';

interface Page extends PageOutline {
  text: string;
  /** Its code once unscrambled, with the texts that it holds encoded. */
  plainCode: string;
  isSvg: boolean;
}

const SAVES_A_FILE =
  /createObjectURL|msSave(?:OrOpen)?Blob|\.download\s{0,9}=|["']download["']|data:application\//;
const WITHOUT_A_CLICK = /\.click\(\)|\[["']click["']\]|msSave(?:OrOpen)?Blob|dispatchEvent/;
const SAVED_AS_CODE =
  /download["']?\s{0,9}[=,]\s{0,9}["'][^"'\n]{1,99}\.(?:exe|scr|msi|bat|cmd|js|jse|vbs|wsf|hta|lnk|url|iso|img|vhdx?)["']/i;
const SAVED_AS_ARCHIVE = /download["']?\s{0,9}[=,]\s{0,9}["']?[^"'\n>]{1,99}\.(?:zip|7z|rar)\b/i;
const SENDS =
  /\bfetch ?\(|XMLHttpRequest|\.(?:ajax|post) ?\(|sendBeacon|\.action\s{0,9}=|WebSocket|Image\(?\)?\)?\.src/;
const REDIRECTS =
  /\blocation(?:["']\])?(?:\.href|\[["']href["']\])?\s{0,9}=[^=]|\blocation\.(?:replace|assign) ?\(|\bwindow\.open ?\(/;
const GOES_TO_A_SITE =
  /\blocation(?:\.href)?(?:\s{0,9}=|\.(?:replace|assign)\()\s{0,9}["'](https?:[^"'\n]{1,300})/;
const LOADS = /\b(?:import|fetch) ?\(|XMLHttpRequest|\.src\s{0,9}=/;
/** A form that a script writes into the page. */
const WRITTEN_PASSWORD = /<input\b[^<>]{0,200}type=\\?["']?password/i;
const WRITTEN_FORM = /<form\b[^<>]{0,200}action=\\?["']?(https?:[^\s"'\\>]{1,300})/i;
const HANDLED = /["'`]((?:search-ms|ms-msdt|ms-officecmd):[^"'`\n]{9,})/i;
const RUNS_DECODED =
  /(?:document\.write(?:ln)?|eval|Function)\s?\(\s?(?:window\.)?(?:atob|unescape|decodeURIComponent|escape)\b|\beval\(function\(p,a,c,k,e,/;
const DECODES = /\b(?:fromCharCode|atob|CryptoJS)\b/;
const RUNS_TEXT =
  /\b(?:eval|Function|constructor)(?:["']\])?\(|document\.write|\blocation\b[^.]|\blocation\.(?:href ?=|replace|assign)/;
const WINDOWS_SHELL =
  /(?:ActiveXObject|CreateObject) ?\( ?["'](?:WScript\.Shell|Shell\.Application)/i;
const COPIES = /clipboard\.write|execCommand\(["']copy/i;
const WINDOWS_COMMAND = /\b(?:powershell|mshta|cmd|msiexec|conhost)(?:\.exe)? (?:[-/]|https?:)/i;
/** A manual offers commands to copy too, but not as proof of being human, or for the Run box. */
const PRETEXT =
  /not a robot|are (?:a )?human|captcha|\bWin(?:dows)?\b[^\n]{0,60}\+[^\n]{0,30}\bR\b/i;
/** With less text than this, a page exists only for what its script does. */
const MIN_READABLE_LENGTH = 200;
/** Longer code is an application, in which any two words can meet. */
const MAX_LOADER_CHARACTERS = 8 * KIB;

const isBare = ({ textLength, isSvg }: Page): boolean => isSvg || textLength < MIN_READABLE_LENGTH;
const hostsIn = (text: string): string[] => hostsOf(indicatorsIn(text));
const firstHost = (addresses: string[]): string | undefined =>
  addresses.map(outsideHost).find(Boolean) ?? undefined;

function smuggling(page: Page, { hiding, opaqueBytes }: Code): Finding | null {
  const { plainCode, offersDownload } = page;
  const saves = SAVES_A_FILE.test(plainCode);
  const savesUnasked = saves && WITHOUT_A_CLICK.test(plainCode);
  if (hiding.includes('encoded-file') && (saves || offersDownload)) {
    const isAlarm =
      savesUnasked ||
      isBare(page) ||
      SAVED_AS_CODE.test(page.text) ||
      (saves && SAVED_AS_ARCHIVE.test(page.text));
    return { code: 'page-smuggles', isAlarm, isDecoded: true };
  }
  if (savesUnasked && opaqueBytes > 0 && (isBare(page) || plainCode.length < 2 * opaqueBytes))
    return { code: 'page-smuggles', isAlarm: true, isDecoded: false };
  return (saves && SAVED_AS_CODE.test(plainCode)) ||
    (offersDownload && SAVED_AS_CODE.test(page.text))
    ? { code: 'page-saves-code', isAlarm: isBare(page) }
    : null;
}

function phishing(page: Page, code: Code): Finding | null {
  const { asksForPassword, forms, plainCode, scripts } = page;
  if (!asksForPassword && !WRITTEN_PASSWORD.test(plainCode)) return null;
  const sends = SENDS.test(plainCode);
  const host =
    firstHost([...forms, WRITTEN_FORM.exec(plainCode)?.[1] ?? '']) ??
    (sends && asksForPassword
      ? (hiddenHostOf(code, page.text) ?? hostsIn(plainCode)[0])
      : undefined);
  if (host) return { code: 'page-takes-password', host };
  return sends || scripts.length > 0 ? { code: 'page-asks-password' } : null;
}

function reachingWindows({ plainCode, handled, share, text, helpCommands }: Page): Finding | null {
  if (share) {
    const remote = { noun: 'document', kind: 'data', host: share, isShare: true } as const;
    return { code: 'document-remote', isAlarm: true, ...remote };
  }
  const target = (handled ?? HANDLED.exec(plainCode)?.[1])?.slice(0, MAX_QUOTED_CHARACTERS);
  if (target) return { code: 'document-handler', target };
  if (WINDOWS_SHELL.test(plainCode) || helpCommands.length > 0)
    return { code: 'page-starts-programs' };
  return COPIES.test(plainCode) && WINDOWS_COMMAND.test(plainCode)
    ? { code: 'page-copies-command', isAlarm: PRETEXT.test(text) }
    : null;
}

function redirecting(page: Page, code: Code): Finding | null {
  const { plainCode, redirects, frames, forms, isSvg } = page;
  const goesOn = REDIRECTS.test(plainCode);
  const hidden = goesOn && hiddenHostOf(code, page.text);
  if (hidden) return { code: 'page-redirects', isAlarm: isBare(page), host: hidden };
  const host =
    firstHost([...redirects, GOES_TO_A_SITE.exec(plainCode)?.[1] ?? '']) ??
    (isBare(page)
      ? (firstHost(plainCode.includes('.submit(') ? [...frames, ...forms] : frames) ??
        hostsIn(goesOn ? plainCode : '')[0])
      : undefined);
  return host ? { code: 'page-redirects', isAlarm: isSvg, host } : null;
}

function loading(page: Page, code: Code): Finding | null {
  const loads = page.code.length < MAX_LOADER_CHARACTERS && LOADS.test(page.plainCode);
  const hidden = loads && DECODES.test(page.plainCode) && hiddenHostOf(code, page.text);
  if (hidden) return { code: 'page-loads-code', isAlarm: isBare(page), host: hidden };
  const host = isBare(page) && (firstHost(page.scripts) ?? (loads && hostsIn(page.plainCode)[0]));
  return host ? { code: 'page-loads-code', isAlarm: false, host } : null;
}

function scrambling(page: Page, { opaqueBytes }: Code): Finding | null {
  const { plainCode, code, asksForPassword } = page;
  const isLoader =
    code.length < MAX_LOADER_CHARACTERS + 2 * opaqueBytes &&
    DECODES.test(plainCode) &&
    RUNS_TEXT.test(plainCode);
  if (RUNS_DECODED.test(plainCode) || isObfuscated(code))
    return { code: 'script-scrambled', isAlarm: isBare(page) || asksForPassword };
  return isLoader ? { code: 'script-scrambled', isAlarm: isBare(page) } : null;
}

/** A trick that few honest pages share. */
export const isStrongSign = (finding: Finding): boolean =>
  'isAlarm' in finding
    ? finding.isAlarm
    : !['page-asks-password', 'page-plain'].includes(finding.code);

export function judgePage(page: Page, code: Code): Finding {
  const found = [smuggling, phishing, reachingWindows, redirecting, loading, scrambling].flatMap(
    (look) => look(page, code) ?? [],
  );
  const sites = new Set(page.links.flatMap((link) => outsideHost(link) ?? [])).size;
  const hasScripts = page.code.trim() !== '' || page.scripts.length > 0;
  return found.find(isStrongSign) ?? found[0] ?? { code: 'page-plain', sites, hasScripts };
}
