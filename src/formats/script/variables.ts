// Puts the values of variables in their places, where a script sets them to plain text.
import { MAX_GROWTH_CHARACTERS } from './limits.ts';

/** The same on nearly every computer, so scripts pick letters out of them. */
const ENVIRONMENT = Object.entries({
  comspec: 'C:\\Windows\\system32\\cmd.exe',
  public: 'C:\\Users\\Public',
  windir: 'C:\\Windows',
  systemroot: 'C:\\Windows',
  programdata: 'C:\\ProgramData',
  allusersprofile: 'C:\\ProgramData',
  programfiles: 'C:\\Program Files',
  commonprogramfiles: 'C:\\Program Files\\Common Files',
});

/** Batch's `set a=b`, and then `%a%`, `!a!`, `%a:~1,2%` and `%a:x=y%`. */
export function withBatchVariables(text: string): string {
  if (!/\bset\s|:~/i.test(text)) return text;
  const values = new Map(ENVIRONMENT);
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

const SHELL_VARIABLE =
  /(?<=^|[\s;])([a-z_]\w{0,63})=(?:'([^'\n]{0,999})'|"([^"\n`]{0,999})"|([^\s;"'`()&|]{1,999}))(?=[\s;]|$)|\$(?:\{(\w{1,64})\}|(\w{1,64}))/gi;

/** A shell's `a=b`, and then `$a` and `${a}`. */
export function withShellVariables(text: string): string {
  const values = new Map<string, string>();
  let room = MAX_GROWTH_CHARACTERS;
  const valueOf = (whole: string, name: string): string => {
    const value = values.get(name);
    return value !== undefined && (room -= value.length) >= 0 ? value : whole;
  };
  return text.replace(SHELL_VARIABLE, (whole, name, literal, quoted, bare, braced, used) => {
    if (!name) return valueOf(whole, braced ?? used);
    values.set(name, literal ?? (quoted ?? bare).replace(/\$\{?(\w+)\}?/g, valueOf));
    return whole;
  });
}

const NAME = String.raw`(?<![\w$.])[$a-z_]\w{0,63}(?![\w.[(])`;
const TERM = String.raw`(?:"[^"\n]{0,999}"|'[^'\n]{0,999}'|${NAME})`;
const NEXT_TERM = String.raw`(?: {0,4}[+&] {0,4}${TERM})`;
/** An assignment of one term or more, or a sum of two or more. */
const SUM = new RegExp(
  `(${NAME}) {0,9}(\\+?=) {0,9}(${TERM}${NEXT_TERM}{0,200})|${TERM}${NEXT_TERM}{1,200}`,
  'gi',
);
const TERMS = new RegExp(TERM, 'gi');

/** `a = "x"`, and then `a + b`, `a & b`, `a += "y"` and PowerShell's `"$a$b"`. */
export function withTextVariables(text: string): string {
  const values = new Map<string, string>();
  let room = MAX_GROWTH_CHARACTERS;
  const valueOf = (term: string): string | undefined => {
    if (/^["']/.test(term)) return term.slice(1, -1);
    const value = values.get(term);
    return value !== undefined && (room -= value.length) >= 0 ? value : undefined;
  };
  const evaluate = (whole: string, name?: string, sign?: string, sum = whole): string => {
    const terms = [...(name && sign === '+=' ? [name] : []), ...(sum.match(TERMS) ?? [])];
    const pieces = terms.map(valueOf);
    if (pieces.includes(undefined)) {
      if (name) values.delete(name);
      return whole;
    }
    const value = pieces.join('');
    if (name) values.set(name, value);
    return terms.length === 1 ? whole : `${name ? `${name} = ` : ''}"${value}"`;
  };
  return text
    .replace(/"((?:\$\w{1,64}){2,64})"/g, (_, names) => `(${names.replace(/(?!^)\$/g, '+$')})`)
    .replace(SUM, (whole, name, sign, sum) => evaluate(whole, name, sign, sum));
}
