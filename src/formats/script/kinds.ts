// The kinds of script that are read, by their names or their first lines.
import { asText } from '../../bytes/bytes.ts';
import type { InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { isText } from '../other/kinds.ts';
import type { Language } from './syntax/spans.ts';

export interface ScriptKind {
  format: string;
  type: string;
  language: Language;
}

type KindRow = [format: string, type: string, Language, extensions: RegExp, interpreters?: RegExp];

// prettier-ignore
const KINDS: KindRow[] = [
  ['powershell', 'PowerShell script', 'ps1', /^psm?1$/, /^pwsh$/],
  ['batch', 'Batch file', 'cmd', /^(bat|cmd)$/],
  ['javascript', 'JavaScript or JScript', 'js', /^(jse?|[mc]js)$/, /^(node(js)?|bun)$/],
  ['vbscript', 'VBScript', 'vbs', /^vb[se]$/],
  ['vba', 'VBA macro', 'vbs', /^vba$/],
  ['wsf', 'Windows script file', 'hta', /^(wsf|sct)$/],
  ['hta', 'HTML application', 'hta', /^hta$/],
  ['shell', 'Shell script', 'sh', /^((ba|z|k)?sh|command|tool|zsh-theme|bashrc|bash_profile|zshrc|zshenv|zprofile)$/, /^(ba|da|z|k|a)?sh$/],
  ['python', 'Python script', 'py', /^pyw?$/, /^(python|jython|pypy)[\d.]*w?$/],
  ['perl', 'Perl script', 'pl', /^p[lm]$/, /^perl[\d.]*$/],
  ['ruby', 'Ruby script', 'rb', /^rb$/, /^ruby[\d.]*$/],
  ['applescript', 'AppleScript', 'applescript', /^(applescript|scpt)$/, /^osascript$/],
];
const FIRST_ON_UNIX = KINDS.findIndex(([format]) => format === 'shell');
const SHEBANG = /^#! ?(?:\S*\/)?(?:env +(?:-\S+ +)*)?([\w.]+)/;

export function scriptKindOf({ name, head }: Omit<InputFile, 'source'>): ScriptKind | undefined {
  const start = head.subarray(0, 128);
  const interpreter = SHEBANG.exec(asText(start))?.[1];
  const named = KINDS.findIndex(([, , , extensions]) => extensions.test(extensionOf(name)));
  // Windows goes by the name alone, so its scripts may start as a picture or a PDF does.
  const isForWindows = named >= 0 && named < FIRST_ON_UNIX;
  const byContent = interpreter
    ? KINDS.find(([, , , , interpreters]) => interpreters?.test(interpreter))
    : isText(start) && KINDS[named];
  const row = isForWindows ? KINDS[named] : byContent;
  return row ? { format: row[0], type: row[1], language: row[2] } : undefined;
}
