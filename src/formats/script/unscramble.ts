// Undoes the cheap tricks that break up a script's words. The result is for reading, not for running,
// so every Windows language's tricks are undone in each: one script often quotes another's commands.
import type { Language } from './syntax/spans.ts';
import { withBatchVariables, withShellVariables, withTextVariables } from './variables.ts';

const MAX_REPLACEMENTS = 8;
const MAX_WILDCARDS = 4;
const SOUGHT_COMMANDS =
  'iex iwr irm Invoke-Expression Invoke-WebRequest Invoke-RestMethod mshta.exe curl.exe powershell.exe'.split(
    ' ',
  );
const quoted = (most: number): string => String.raw`(?:'[^'\n]{0,${most}}'|"[^"\n]{0,${most}}")`;
const LIST = new RegExp(
  String.raw`(-join ?|)[[(](${quoted(200)}(?:,\s{0,9}${quoted(200)}){1,2000})[\])]((?:\.join\(| ?-join ?)(?:""|'')(?:(?<=\(..)\))?|)`,
  'gi',
);
const REPLACED = new RegExp(
  String.raw`${quoted(2000)}(?:\)?(?:\.replace\(${quoted(24)}, ?${quoted(8)}\)| ?-c?replace ?${quoted(24)}, ?${quoted(8)})){1,${MAX_REPLACEMENTS}}`,
  'gi',
);

const character = (code: number): string =>
  code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : ' ';
export const reversed = (text: string): string => [...text].reverse().join('');

const piecesOf = (list: string): string[] =>
  Array.from(list.matchAll(/'([^']*)'|"([^"]*)"/g), ([, a, b]) => a ?? b);

/** `\x41`, `\u0041`, `\101`, `&#65;` and `%41`. */
function unescaped(text: string): string {
  const fromHex = (_: string, digits: string): string => character(parseInt(digits, 16));
  return text
    .replace(/(?:\\x|[\\%]u00)([\da-f]{2})/gi, fromHex)
    .replace(/(?:\\[0-7]{2,3}){4,4096}/g, (run) =>
      run.replace(/\\(\d+)/g, (_, digits) => character(parseInt(digits, 8))),
    )
    .replace(/&#(x[\da-f]{2}|\d{2,3});/gi, (_, number) => character(Number(`0${number}`)))
    .replace(/(?:%[\da-f]{2}){2,4096}/gi, (run) => run.replace(/%(..)/g, fromHex));
}

/** `Chr(65)`, `[char]65` and `String.fromCharCode(65, 66)`, with a simple sum for a number. */
function withoutCharacterCodes(text: string): string {
  const numberOf = (product: string): number =>
    product.split(/(?=[*/])/).reduce((total, factor) => {
      const number = Number(factor.replace(/^[*/]/, '').trim().replace(/^&h/i, '0x'));
      return factor[0] === '/' ? total / number : total * number;
    }, 1);
  const valueOf = (sum: string): number =>
    sum
      .split(/(?=[+-])/)
      .reduce(
        (total, term) => total + (term[0] === '-' ? -1 : 1) * numberOf(term.replace(/^[+-]/, '')),
        0,
      );
  const quote = (_: string, sums: string): string =>
    `"${sums.split(',').map(valueOf).map(character).join('')}"`;
  return text
    .replace(
      /\b(?:chr[wb]?\$?|(?:String\.)?fromCharCode) ?\(([\da-fx&h+\-*/, ]{1,8192})\)/gi,
      quote,
    )
    .replace(/\[char\] ?(0x[\da-f]{1,4}|\d{1,3})/gi, quote)
    .replace(/\[char\] ?\(([\da-fx+\-*/ ]{1,32})\)/gi, quote);
}

/** The carets of batch files and the backticks of PowerShell, and quotes that hold nothing. */
function withoutEscapeMarks(text: string): string {
  return text
    .replace(/[\^`](?=[\w:/.-])|\^\r?\n/g, '')
    .replace(/(?<=[a-z])(?:""|'')(?=[a-z])/gi, '');
}

/** `"a" + "b"` and `"a" & "b"`, also across lines and in brackets. */
function joined(text: string): string {
  return text.replace(/["']\)?[ \t]{0,9}[+&](?:[ \t]{0,9}_)?\s{0,99}\(?["']/g, '');
}

/** PowerShell's `"{1}{0}" -f 'b', 'a'`, VBScript's `StrReverse`, and any text with an address backwards. */
function reordered(text: string): string {
  return text
    .replace(
      /["']((?:\{\d{1,3}\}){2,200})["'] ?-f ?((?:\(?'[^'\n]{0,200}'\)? ?,? ?|"[^"\n]{0,200}" ?,? ?){2,200})/gi,
      (_, order: string, list: string) => {
        const pieces = piecesOf(list);
        return `"${order.replace(/\{(\d+)\}/g, (_place, index) => pieces[index] ?? '').slice(0, list.length)}"`;
      },
    )
    .replace(/\bStrReverse ?\("([^"\n]{1,8192})"\)/gi, (_, inner) => `"${reversed(inner)}"`)
    .replace(
      /(["'])([^"'\n]{4,8192})\1\.split\((?:""|'')\)\.reverse\(\)\.join\((?:""|'')\)/g,
      (_, quote, inner) => quote + reversed(inner) + quote,
    )
    .replace(/(?<=["'])[^"'\n]{8,8192}(?=["'])/g, (inner) =>
      /\/\/:s?ptth/i.test(inner) ? reversed(inner) : inner,
    );
}

/** Filler that the script takes out again, as in `Replace("po@@wer", "@@", "")`. */
function withoutFiller(text: string): string {
  const removals = text.matchAll(
    /(?:replace ?\(?|, ?)["'/]([^\s"'\\/]{2,24}|[^\s\w"'\\/.,:;()=+-])(?:["']|\/g) ?, ?(?:""|'')/gi,
  );
  const fillers = new Set(Array.from(removals, ([, filler]) => filler).slice(0, MAX_REPLACEMENTS));
  return /replace/i.test(text)
    ? [...fillers].reduce((rest, filler) => rest.replaceAll(filler, ''), text)
    : text;
}

/** `["a", "b"].join("")`, and PowerShell's `('a', 'b') -join ''` and `-join ('a', 'b')`. */
function withJoinedLists(text: string): string {
  const join = (whole: string, before: string, list: string, after: string): string =>
    before || after ? `"${piecesOf(list).join('')}"` : whole;
  return text.replace(LIST, join);
}

/** `'a#c'.Replace('#', 'b')` and `'a#c' -replace '#', 'b'`, one after another. */
function withReplacements(text: string): string {
  return text.replace(REPLACED, (whole) => {
    const [first, ...rest] = piecesOf(whole);
    let value = first;
    for (let at = 0; at < rest.length; at += 2)
      value = value.replaceAll(rest[at], () => rest[at + 1]).slice(0, whole.length);
    return `"${value}"`;
  });
}

/** PowerShell's ways to name a command without spelling it: wildcards, and letters of its settings. */
function withNamedCommands(text: string): string {
  const named = (whole: string, path: string): string => {
    const pattern = path.slice(path.lastIndexOf('\\') + 1);
    const stars = pattern.split('*').length - 1;
    if (!/[*?]/.test(pattern) || stars > MAX_WILDCARDS || !/\w.*\w/.test(pattern)) return whole;
    const source = pattern.replaceAll('.', '\\.').replaceAll('?', '.').replaceAll('*', '.*');
    const wildcard = new RegExp(`^${source}$`, 'i');
    const command = SOUGHT_COMMANDS.find((name) => wildcard.test(name));
    return command ? `& ${command}` : whole;
  };
  return text
    .replace(
      /[&.] ?\( ?(?:gcm|gal|gi|gci|ls|dir|Get-(?:Command|Alias|Item)) ["']?([\w:\\*?.-]{1,99})["']? ?\)/gi,
      named,
    )
    .replace(
      /[&.] ?\( ?\(?(?:\$(?:ShellId|PSHome|env:ComSpec|env:Public)|(?:\[string\])?\$VerbosePreference(?:\.ToString\(\))?\)?)\[\d[^()\n]{1,60}\)/gi,
      '& iex ',
    );
}

/** Variables that were never set vanish, as in `po%nothing%wershell`. */
function withoutEmptyVariables(text: string): string {
  return text
    .replace(/(?:%[^\s%]{1,64}%[\w -]){4,4096}/g, (run) => run.replace(/%[^%]+%/g, ''))
    .replace(/(?<=[a-z])%[^\s%]{1,64}%(?=[a-z])/gi, '');
}

/** The command prompt drops the quotes in `c"u"rl`. */
function withoutInnerQuotes(text: string): string {
  return text.replace(/\b[a-z]{1,9}(?:"[a-z]{1,9}"[a-z]{0,9}){1,9}(?=[ .])/gi, (word) =>
    word.replaceAll('"', ''),
  );
}

/** PowerShell takes typographic quotes for plain ones. */
function withPlainQuotes(text: string): string {
  return text.replace(/[\u2018-\u201b]/g, "'").replace(/[\u201c-\u201e]/g, '"');
}

const STEPS = [
  withPlainQuotes,
  withBatchVariables,
  unescaped,
  withoutEmptyVariables,
  withoutEscapeMarks,
  withoutCharacterCodes,
  joined,
  reordered,
  withJoinedLists,
  withTextVariables,
  joined,
  withReplacements,
  withoutFiller,
  withNamedCommands,
  withoutInnerQuotes,
];

/** A shell drops the quotes and backslashes in `c'u'r\l`, and reads `${IFS}` as a space. */
function withoutShellMarks(text: string): string {
  return text
    .replace(/\$\{IFS\}|\$IFS(?:\$\d)?\b/g, ' ')
    .replace(/\$'(\w{1,99})'/g, '$1')
    .replace(/(?<=^|[\s;|&(])(?:[\\'"]{0,2}[a-z]){2,12}['"]{0,2}(?=\s)/g, (word) =>
      /[a-z][\\'"]+[a-z]/.test(word) && word.split(/['"]/).length % 2 === 1
        ? word.replace(/[\\'"]/g, '')
        : word,
    );
}

/** Python's `"lruc"[::-1]`, and its ways to name a module or a function by a string. */
function withPythonNames(text: string): string {
  return text
    .replace(
      /(["'])([^"'\n]{4,8192})\1\[::-1\]/g,
      (_, quote, inner) => quote + reversed(inner) + quote,
    )
    .replace(/\b(?:__import__|importlib\.import_module)\(["']([\w.]{1,60})["']\)/g, '$1')
    .replace(/\bgetattr\(([\w.]{1,60}), ?["'](\w{1,60})["']\)/g, '$1.$2')
    .replace(/\b(?:__)?builtins(?:__)?\.(?=exec|eval)/g, '');
}

const joinedLines = (text: string): string => text.replace(/\\\r?\n/g, '');

const OWN_STEPS: Partial<Record<Language, typeof STEPS>> = {
  sh: [joinedLines, unescaped, withShellVariables, withoutShellMarks],
  // Python takes a name in any style of letter as the plain one.
  py: [
    (text) => text.normalize('NFKC'),
    unescaped,
    withoutCharacterCodes,
    joined,
    withTextVariables,
    withPythonNames,
  ],
  applescript: [joined],
  pl: [unescaped],
  rb: [unescaped, joined],
};

export function unscramble(text: string, language?: Language): string {
  const steps = (language && OWN_STEPS[language]) ?? STEPS;
  return steps.reduce((plain, step) => step(plain), text);
}
