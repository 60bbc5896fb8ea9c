// Undoes the cheap tricks that break up a script's words. The result is for reading, not for running,
// so every language's tricks are undone in every text: one script often quotes another's commands.
import { MAX_GROWTH_CHARACTERS } from './limits.ts';

const MAX_REPLACEMENTS = 8;

const character = (code: number): string =>
  code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : ' ';
const reversed = (text: string): string => [...text].reverse().join('');

/** `\x41`, `\u0041` and `%41`. */
function unescaped(text: string): string {
  const fromHex = (_: string, digits: string): string => character(parseInt(digits, 16));
  return text
    .replace(/\\(?:x|u00)([\da-f]{2})/gi, fromHex)
    .replace(/(?:%[\da-f]{2}){2,4096}/gi, (run) => run.replace(/%(..)/g, fromHex));
}

/** `Chr(65)`, `[char]65` and `String.fromCharCode(65, 66)`, with a simple sum for a number. */
function withoutCharacterCodes(text: string): string {
  const numberOf = (term: string): number => Number(term.trim().replace(/^&h/i, '0x'));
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
    .replace(/\b(?:chr[wb]?\$?|(?:String\.)?fromCharCode) ?\(([\da-fx&h+\-, ]{1,8192})\)/gi, quote)
    .replace(/\[char\] ?(0x[\da-f]{1,4}|\d{1,3})/gi, quote)
    .replace(/\[char\] ?\(([\da-fx+\- ]{1,32})\)/gi, quote);
}

/** The carets of batch files and the backticks of PowerShell, and quotes that hold nothing. */
function withoutEscapeMarks(text: string): string {
  return text.replace(/[\^`](?=[\w:/.-])/g, '').replace(/(?<=[a-z])(?:""|'')(?=[a-z])/gi, '');
}

/** `"a" + "b"` and `"a" & "b"`, also across lines and in brackets. */
function joined(text: string): string {
  return text.replace(/["']\)?[ \t]{0,9}[+&](?:[ \t]{0,9}_)?\s{0,99}\(?["']/g, '');
}

/** PowerShell's `"{1}{0}" -f 'b', 'a'`, VBScript's `StrReverse`, and JScript's reversed arrays. */
function reordered(text: string): string {
  return text
    .replace(
      /["']((?:\{\d{1,3}\}){2,200})["'] ?-f ?((?:\(?'[^'\n]{0,200}'\)? ?,? ?|"[^"\n]{0,200}" ?,? ?){2,200})/gi,
      (_, order: string, list: string) => {
        const pieces = Array.from(list.matchAll(/'([^']*)'|"([^"]*)"/g), ([, a, b]) => a ?? b);
        return `"${order.replace(/\{(\d+)\}/g, (_place, index) => pieces[index] ?? '').slice(0, list.length)}"`;
      },
    )
    .replace(/\bStrReverse ?\("([^"\n]{1,8192})"\)/gi, (_, inner) => `"${reversed(inner)}"`)
    .replace(
      /(["'])([^"'\n]{4,8192})\1\.split\((?:""|'')\)\.reverse\(\)\.join\((?:""|'')\)/g,
      (_, quote, inner) => quote + reversed(inner) + quote,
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

/** Batch's `set a=b`, and then `%a%`, `!a!`, `%a:~1,2%` and `%a:x=y%`. */
function withVariables(text: string): string {
  if (!/\bset\s/i.test(text)) return text;
  const values = new Map([
    ['comspec', 'C:\\Windows\\system32\\cmd.exe'],
    ['public', 'C:\\Users\\Public'],
  ]);
  let room = MAX_GROWTH_CHARACTERS;
  const expand = (whole: string, _mark: string, name: string, edit = ''): string => {
    const value = values.get(name.toLowerCase());
    if (value === undefined) return whole;
    if ((room -= value.length) < 0) return whole;
    const [, start, length] = /^:~ ?(-?\d+)(?:, ?(-?\d+))?$/.exec(edit) ?? [];
    if (start) return value.slice(Number(start)).slice(0, length ? Number(length) : undefined);
    const [from, to = ''] = edit.slice(1).split('=');
    return from ? value.replaceAll(from, to.slice(0, from.length)) : value;
  };
  return text.replace(/[^\n&]+/g, (command) => {
    const expanded = command.replace(/([%!])([^\s%!:]{1,64})(:[^%!\n]{1,64})?\1/g, expand);
    const [, name, value] =
      /\bset[ \t]{1,9}"?([^\s=]{1,64})=([^"\r]{0,8191})/i.exec(expanded) ?? [];
    if (name) values.set(name.toLowerCase(), value);
    return expanded;
  });
}

/** Variables that were never set vanish, as in `po%nothing%wershell`. */
function withoutEmptyVariables(text: string): string {
  return text.replace(/(?<=[a-z])%[^\s%]{1,64}%(?=[a-z])/gi, '');
}

const STEPS = [
  withVariables,
  unescaped,
  withoutEmptyVariables,
  withoutEscapeMarks,
  withoutCharacterCodes,
  joined,
  reordered,
  joined,
  withoutFiller,
];

export function unscramble(text: string): string {
  return STEPS.reduce((plain, step) => step(plain), text);
}
