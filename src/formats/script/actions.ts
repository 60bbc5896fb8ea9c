// What a script's lines do, told by the commands and objects that they name.
import { MAX_QUOTED_CHARACTERS } from './limits.ts';

export type ActionKind =
  'download' | 'run' | 'evaluate' | 'write' | 'persist' | 'weaken' | 'registry' | 'delete' | 'hide';

export interface Action {
  kind: ActionKind;
  /** The word that shows it, in lower case, and the line around that. */
  word: string;
  quote: string;
  /** Null where it shows only once the text has been unscrambled or decoded. */
  line: number | null;
}

const REMOTE = String.raw`[^\n]{0,200}?(?:https?:|ftp:|\\\\[\w-]+[.@])`;
const REMOTE_SCRIPT = String.raw`\bscript(?=:https?:)|<script(?=\s[^<>]{0,200}src ?= ?["']?https?:)`;
const anyOf = (...words: string[]): RegExp => new RegExp(words.join('|'), 'i');

// A pattern matches just the telling word, and looks ahead for the rest, so that a word which the
// script has broken up can be told from one that stands there in plain sight.
const WINDOWS: Record<ActionKind, RegExp> = {
  download: anyOf(
    String.raw`\b(?:Invoke-(?:WebRequest|RestMethod)|Start-BitsTransfer|URLDownloadToFile|WinHttpRequest|(?:Server)?XMLHTTP\b|Net\.WebClient|Download(?:String|File|Data)\b|Net\.Sockets\.TcpClient|Net\.Http\.HttpClient|WebRequest\]::Create)`,
    String.raw`\b(?:iwr|irm|curl|wget)(?=(?:\.exe)?["')]{0,3}(?:[ (][^\n]{0,200}?(?:https?:|ftp:|[$%]\w|\w\.[a-z]{2,12}/)| ["']?[\w-]{1,63}\.\w| \())`,
    String.raw`\b(?:InstallProduct|net(?=(?:\.exe)? use ))(?=${REMOTE})|\bftp(?=[^\n]{0,20} -s:)|\b(?:finger|scp)(?= [^\n]{0,40}@[\w-]{1,63}\.\w)`,
    String.raw`\b(?:nslookup|Resolve-DnsName)(?=[^\n]{0,99}[ =]txt\b)|\\\\[\w.-]{1,253}@(?:ssl|\d{1,5})\b`,
    REMOTE_SCRIPT,
    String.raw`\b(?:bitsadmin(?=[^\n]{0,99}/(?:transfer|addfile))|certutil(?=[^\n]{0,99}[-/](?:urlcache|verifyctl)))`,
    String.raw`\b(?:mshta|regsvr32|rundll32|msiexec|wmic|[wc]script(?=(?:\.exe)? ))(?=${REMOTE})`,
  ),
  run: anyOf(
    String.raw`\b(?:Start-Process|Invoke-Item|ShellExecute|WScript\.Shell|Win32_Process(?=[^\n]{0,99}create)|Diagnostics\.Process|CreateProcess|WinExec|InstallProduct)`,
    String.raw`\.exe\b(?<!\b(?:cmd|powershell|curl|wget|certutil|bitsadmin)\.exe)(?<=(?:^|[\n&|;])[ \t@"]{0,20}[\w.%$:\\/~-]{1,99})`,
    String.raw`(?<=^|[\n&|;(]|/[ck] )[ \t@]{0,20}(?:start|saps|call|shell)(?= ?[("]| [^\s=:(])`,
    String.raw`\b(?:mshta|regsvr32|rundll32|msiexec|[wc]script(?=(?:\.exe)? ))\b`,
    String.raw`(?<=\w ?= ?|: ?|\b(?:VBA\.|Interaction\.|Then |Else ))Shell(?=\$?\(| ["\w])|\b(?:MacScript|ExecuteExcel4Macro)\b`,
  ),
  evaluate: anyOf(
    String.raw`\b(?:Invoke-Expression|iex\b|ExecuteGlobal|ScriptBlock\]::Create|Assembly\]::Load(?=\()|CurrentDomain\.Load)`,
    String.raw`(?<![\w.$-])(?:eval|execute)(?= ?\(| "| [a-z]\w{0,99}[ \t]{0,9}(?:[\r\n:&(]|$))`,
    String.raw`(?<=[^|]\| ?)(?:cmd|powershell|pwsh)\b(?!(?:\.exe)? +[-/]\w)|\bpowershell(?= \()`,
    REMOTE_SCRIPT,
  ),
  write: anyOf(
    String.raw`\b(?:SaveToFile|WriteAllBytes|ADODB\.Stream|certutil(?=[^\n]{0,99}[-/]decode)|Set-Content(?=[^\n]{0,200}(?:-Encoding Byte|-AsByteStream)))`,
  ),
  persist: anyOf(
    String.raw`CurrentVersion\\{1,2}Run|\bschtasks(?=[^\n]{0,200}/create)|\bRegister-ScheduledTask|Programs\\{1,2}Startup|SpecialFolders(?= ?\("Startup)`,
  ),
  weaken: anyOf(
    String.raw`\b(?:Add|Set)-MpPreference(?=[^\n]{0,200}-(?:Exclusion|Disable))|amsi(?:InitFailed|ScanBuffer)|DisableAnti(?:Spyware|Virus)`,
  ),
  registry: anyOf(
    String.raw`\breg(?=(?:\.exe)? (?:add|delete|import) )|\bRegWrite\b|\b(?:Set|New)-ItemProperty(?=[^\n]{0,99}HK)`,
  ),
  delete: anyOf(
    String.raw`\b(?:Remove-Item(?=[^\n]{0,200}-Recurse)|(?:del|rmdir|rd)(?= [^\n]{0,99}/s\b)|DeleteFolder\b)`,
  ),
  hide: anyOf(
    String.raw`(?<=\s[-/\u2013]w[a-z]{0,10}[ :]{1,9}["']?)(?:hi?d{0,2}e?n?|1)\b(?<=(?:powershell|pwsh|start-process)[^\n]{0,300})`,
    String.raw`\bvbHide\b|\.Run\b(?=[^\n]{1,300}, ?0 ?(?:[,):;\r\n]|$))|\bconhost(?=[^\n]{0,20}--headless)`,
    String.raw`/min(?= (?:powershell|pwsh|mshta|curl)\b)`,
  ),
};

/** JavaScript for Node.js or a browser, in which the words above mean other things. */
const JAVASCRIPT: Partial<Record<ActionKind, RegExp>> = {
  download:
    /\b(?:fetch|https?\.get|axios\.get)(?=\(["'`]https?:)|\b(?:curl|wget|Invoke-WebRequest|DownloadString)(?=[^\n]{0,200}https?:)/,
  run: /\bchild_process\b/,
  evaluate: /(?<![\w.$])eval(?=\()|\bnew Function(?=\()/,
};

export const WINDOWS_SCRIPT_HOST =
  /\bWScript\b|\bShell\.Application|\bADODB\.Stream|\bwinmgmts:|\bScripting\.FileSystem|\bWindowsInstaller\.Installer|\bSchedule\.Service\b|\bscript:https?:|\bmshta(?:\.exe)? /i;

function quoteAt(text: string, index: number): string {
  const from = Math.max(text.lastIndexOf('\n', index) + 1, index - MAX_QUOTED_CHARACTERS / 2);
  return text
    .slice(from, from + MAX_QUOTED_CHARACTERS)
    .split('\n', 1)[0]
    .trim();
}

function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at <= index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** The first line of each kind. */
export function actionsIn(text: string, isWindows: boolean): Action[] {
  return Object.entries(isWindows ? WINDOWS : JAVASCRIPT).flatMap(([kind, pattern]) => {
    const found = pattern.exec(text);
    if (!found) return [];
    const word = found[0].replace(/^[ \t@]+/, '').toLowerCase();
    return {
      kind: kind as ActionKind,
      word,
      quote: quoteAt(text, found.index),
      line: lineAt(text, found.index),
    };
  });
}
