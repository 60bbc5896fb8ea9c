// The commands and objects by which Windows's script languages do something.
import { COMMON, NAME, words, type Dialect, type Word } from './word.ts';

const BASIC: Dialect[] = ['vbs', 'hta'];
const WINDOWS: Dialect[] = ['ps1', 'cmd', 'vbs', 'js', 'hta'];

const REMOTE = String.raw`[^\n]{0,200}?(?:https?:|ftp:|\\\\[\w-]+[.@])`;
const REMOTE_SCRIPT = String.raw`\bscript(?=:https?:)|<script(?=\s[^<>]{0,200}src ?= ?["']?https?:)`;
const AT_COMMAND = String.raw`(?<=^|[\n&|;({]|/[ck] )[ \t@]{0,20}`;
/** The shell object also reads settings and finds folders. These start a program, or could. */
const USES_SHELL =
  /\.\s{0,9}(?:Run|Exec|SendKeys|CreateShortcut)\b|\.[["'$]|\] ?\(|\b(?:CallByName|eval|Execute|with ?\()/i;

const { raw } = String;

// prettier-ignore
export const WINDOWS_WORDS: Word[] = [
  words('download', WINDOWS, [
    raw`\b(?:URLDownloadToFile|WinHttpRequest|(?:Server)?XMLHTTP\b|Net\.WebClient|Download(?:String|File|Data)\b|Net\.Sockets\.TcpClient|Net\.Http\.HttpClient|InstallProduct(?=${REMOTE}))`,
    raw`\\\\[\w.-]{1,253}@(?:ssl|\d{1,5})\b`,
    REMOTE_SCRIPT,
  ], NAME),
  words('download', WINDOWS, [
    raw`\b(?:Invoke-(?:WebRequest|RestMethod)|Start-BitsTransfer|WebRequest\]::Create)`,
    raw`\b(?:iwr|irm|curl|wget)(?=(?:\.exe)?["')]{0,3}(?:[ (][^\n]{0,200}?(?:https?:|ftp:|[$%]\w|\w\.[a-z]{2,12}/)| ["']?[\w-]{1,63}\.\w| \())`,
    raw`\bnet(?=(?:\.exe)? use )(?=${REMOTE})|\bftp(?=[^\n]{0,20} -s:)|\b(?:finger|scp)(?= [^\n]{0,40}@[\w-]{1,63}\.\w)`,
    raw`\b(?:nslookup|Resolve-DnsName)(?=[^\n]{0,99}[ =]txt\b)`,
    raw`\b(?:bitsadmin(?=[^\n]{0,99}/(?:transfer|addfile))|certutil(?=[^\n]{0,99}[-/](?:urlcache|verifyctl)))`,
    raw`\b(?:mshta|regsvr32|rundll32|msiexec|wmic|[wc]script(?=(?:\.exe)? ))(?=${REMOTE})`,
  ]),
  words('run', WINDOWS, raw`\bWScript\.Shell`, { ...NAME, needs: USES_SHELL }),
  words('run', WINDOWS, raw`\b(?:ShellExecute|Win32_Process(?=[^\n]{0,99}create)|Diagnostics\.Process|CreateProcess|WinExec|InstallProduct)`, NAME),
  words('run', WINDOWS, [
    raw`\b(?:Start-Process|Invoke-Item)`,
    raw`\.exe\b(?<!\b(?:cmd|powershell|curl|wget|certutil|bitsadmin)\.exe)(?<=(?:^|[\n&|;])[ \t@"]{0,20}[\w.%$:\\/~-]{1,99})`,
    raw`\b(?:mshta|regsvr32|rundll32|msiexec|[wc]script(?=(?:\.exe)? ))\b`,
  ]),
  words('run', ['ps1', 'cmd'], raw`${AT_COMMAND}(?:start|saps)(?= ?[("]| [^\s=:(])`, COMMON),
  words('run', ['cmd'], raw`${AT_COMMAND}call(?= ?"| [^\s=:(])`, COMMON),
  words('run', BASIC, raw`(?<![\w.]|\b(?:As|Dim|Set) )(?:VBA\.|Interaction\.){0,2}Shell(?=\$? ?\(| {1,9}(?!(?:Then|And|Or|Is|To|As)\b)["\w])|\b(?:MacScript|ExecuteExcel4Macro)\b`, COMMON),
  words('evaluate', WINDOWS, [
    raw`\b(?:Invoke-Expression|(?<!\$)iex\b|ScriptBlock\]::Create|Assembly\]::Load(?=\())`,
    raw`(?<=[^|]\| ?)(?:cmd|powershell|pwsh)\b(?!(?:\.exe)? +[-/]\w)|\bpowershell(?= \()`,
  ]),

  words('evaluate', WINDOWS, [raw`\b(?:ExecuteGlobal|ExecuteStatement|AddCode|CurrentDomain\.Load)`, REMOTE_SCRIPT], NAME),
  words('evaluate', BASIC, [
    raw`(?<![\w.$-])(?:eval|execute)(?= ?\(| "| [a-z]\w{0,99}[ \t]{0,99}(?:[\r\n:&(]|$))`,
    raw`\bexecute(?<=(?:^|[\n:]|\bthen|\belse)[ \t]{0,99}execute)(?=[ \t]{1,99}[a-z"(])`,
  ], COMMON),
  words('evaluate', ['js'], raw`(?<![\w.$-])eval(?= ?\()`, COMMON),
  words('write', WINDOWS, raw`\b(?:SaveToFile|WriteAllBytes|ADODB\.Stream)`, NAME),
  words('write', WINDOWS, raw`\b(?:certutil(?=[^\n]{0,99}[-/]decode)|Set-Content(?=[^\n]{0,200}(?:-Encoding Byte|-AsByteStream)))`),
  words('persist', WINDOWS, raw`CurrentVersion\\{1,2}Run|Programs\\{1,2}Startup|SpecialFolders(?= ?\("Startup)`, NAME),
  words('persist', WINDOWS, raw`\bschtasks(?=[^\n]{0,200}/create)|\bRegister-ScheduledTask`),
  words('weaken', WINDOWS, raw`amsi(?:InitFailed|ScanBuffer)|DisableAnti(?:Spyware|Virus)`, NAME),
  words('weaken', WINDOWS, raw`\b(?:Add|Set)-MpPreference(?=[^\n]{0,200}-(?:Exclusion|Disable))`),
  words('registry', WINDOWS, raw`\breg(?=(?:\.exe)? (?:add|delete|import) )|\bRegWrite\b|\b(?:Set|New)-ItemProperty(?=[^\n]{0,99}HK)`),
  words('delete', WINDOWS, raw`\b(?:Remove-Item(?=[^\n]{0,200}-Recurse)|(?:del|rmdir|rd)(?= [^\n]{0,99}/s\b))`),
  words('delete', WINDOWS, raw`\bDelete(?:Folder|File)\b`),
  words('delete', BASIC, raw`(?<![\w.])(?:Kill|RmDir)(?= ?\(| ["\w])`, COMMON),
  words('hide', WINDOWS, [
    raw`(?<=\s[-/\u2013]w[a-z]{0,10}[ :]{1,9}["']?)(?:hi?d{0,2}e?n?|1)\b(?<=(?:powershell|pwsh|start-process)[^\n]{0,300})`,
    raw`\bconhost(?=[^\n]{0,20}--headless)|/min(?= (?:powershell|pwsh|mshta|curl)\b)`,
  ]),
  words('hide', WINDOWS, raw`\bvbHide\b|\.Run\b(?=[^\n]{1,300}, ?0[ \t]{0,99}(?:[,):;\r\n]|$))`),
];

export const WINDOWS_SCRIPT_HOST =
  /\bWScript\b|\bShell\.Application|\bADODB\.Stream|\bwinmgmts:|\bScripting\.FileSystem|\bWindowsInstaller\.Installer|\bSchedule\.Service\b|\bscript:https?:|\bmshta(?:\.exe)? /i;
