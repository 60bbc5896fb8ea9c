// Works out what a file must contain for a rule to match. Whatever is not understood needs nothing,
// so a rule may be run in vain, but is never skipped when it would match.
import { MIB } from '../../../common/sizes.ts';
import type { ParsedRule, Pattern } from './parse-rule.ts';
import { allOf, atLeast, IS_PE, NO_PREFILTER, startKey, type Prefilter } from './prefilter.ts';
import { factClue, type ProgramFact } from './program-clues.ts';
import { formsOf, type Form } from './segments.ts';

// These match a term whose tokens have one space between them.
const FOUND = /^(\$\w+)(?: (?:at|in) .*)?$/;
/** The range is undefined unless the other string is found too. */
const NEAR = /^\$(\w+) in \( @(\w+) \.\. [^()]*\)$/;
const SUMMED = /^#\w+(?: \+ #\w+)+ > \d+$/;
const COUNTED = /^#(\w+) (?:> (\d+)|[>=]= ([1-9]\d*))$/;
const IN_ORDER = /^@(\w+) [<>]=? @(\w+)$/;
const SOME_OF = /^(all|any|\d+) of (them|\( (?:\$\w*\*? (?:, )?)+\))(?: (?:at|in) .*)?$/;
const MAGIC_NUMBER = /^uint(16|32)(be)? \( (?:0|0x0+) \) == (0x[\da-fA-F]+|\d+)$/;
const SMALLER = /^filesize <=? (\d+)(KB|MB)?$/;
// Outside a PE these are undefined, or false.
const PE_LOOP = /^for (?:any|all) \w+ in (?:pe \. \w+|\( 0 \.\. pe \. number_of_\w+(?: - 1)? \))$/;
const IMPORTED = /^pe \. imports \( "kernel32\.dll" , "(\w+)" \)$/;
const NAMED = /^pe \. (?:export_details|sections) \[ \w+ \] \. name (?:==|contains) ("[\w.]+")$/;
const SECTION = /^pe \. section_index \( ("[\w.]{1,8}") \)$/;
const SERIAL =
  /^pe \. signatures \[ \w+ \] \. serial (?:==|contains) "(?:00:)?((?:[\da-f]{2}:)+[\da-f]{2})"$/;
const PE_FIELD =
  /^pe \. (?:(?:timestamp|number_of_\w+) |(?:imports|exports|rich_signature \. toolid|is_dll) \( [^()]*\)$)/;

/** The terms that compare a fact of a program with one value, which their groups give. */
// prettier-ignore
const FACTS: [ProgramFact, RegExp][] = [
  ['timestamp', /^pe \. timestamp == ([1-9]\d*)$/],
  ['export', /^pe \. exports \( "(\w+)" \)$/],
  ['imphash', /^pe \. imphash \( \) == "(\w+)"$/],
  ['rich-md5', /^hash \. md5 \( pe \. rich_signature \. clear_data \) == "(\w+)"$/],
  ['tool', /^pe \. rich_signature \. toolid \( ([1-9]\d*) , ([1-9]\d*) \)$/],
  ['section-md5', /^hash \. md5 \( pe \. sections \[ (?<i>\w+) \] \. raw_data_offset , pe \. sections \[ \k<i> \] \. raw_data_size \) == "(\w+)"$/],
  ['resource-sha256', /^hash \. sha256 \( pe \. resources \[ (?<i>\w+) \] \. offset , pe \. resources \[ \k<i> \] \. length \) == "(\w+)"$/],
];

function factNeed(term: string): Prefilter | undefined {
  for (const [fact, pattern] of FACTS) {
    const found = pattern.exec(term);
    if (found) return factClue(fact, found.slice(found.groups ? 2 : 1).join());
  }
}

/** What a file must contain for one form of a string to be found in it. */
type FormNeed = (form: Form) => Prefilter;

function magicNeed([, bits, bigEndian, value]: string[]): Prefilter {
  const bytes = Array.from({ length: Number(bits) / 8 }, (_, i) => Number(value) >>> (8 * i));
  return startKey(Uint8Array.from(bigEndian ? bytes.reverse() : bytes));
}

/** A term has no `and` or `or` outside brackets. */
function termNeed(term: string, patterns: Pattern[], formNeed: FormNeed): Prefilter {
  const patternNeed = (pattern: Omit<Pattern, 'name'>): Prefilter =>
    atLeast(1, formsOf(pattern).map(formNeed));
  const needsOf = (wanted: string): Prefilter[] =>
    patterns
      .filter(({ name }) =>
        wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted,
      )
      .map(patternNeed);

  const counted = COUNTED.exec(term);
  if (counted) {
    const forms = formsOf(patterns.find(({ name }) => name === `$${counted[1]}`)!);
    const times = Number(counted[3] ?? Number(counted[2]) + 1);
    // Only the matches of a string's first segment, in its only form, are sure to be as many.
    const [[first, ...rest]] = forms;
    return forms.length === 1 && first
      ? formNeed([{ ...first, times }, ...rest])
      : atLeast(1, forms.map(formNeed));
  }
  const named = IN_ORDER.exec(term) ?? NEAR.exec(term);
  if (named) return allOf(named.slice(1).flatMap((name) => needsOf(`$${name}`)));
  const found = FOUND.exec(term);
  if (found) return allOf(needsOf(found[1]));
  if (SUMMED.test(term))
    return atLeast(
      1,
      term.match(/(?<=#)\w+/g)!.flatMap((name) => needsOf(`$${name}`)),
    );
  const some = SOME_OF.exec(term);
  if (some) {
    const needs = (some[2].match(/\$\w*\*?/g) ?? ['$*']).flatMap(needsOf);
    return atLeast({ all: needs.length, any: 1 }[some[1]] ?? Number(some[1]), needs);
  }
  const imported = IMPORTED.exec(term);
  const value = imported ? `"${imported[1]}\\x00"` : (NAMED.exec(term) ?? SECTION.exec(term))?.[1];
  if (value) return allOf([IS_PE, patternNeed({ value, modifiers: ['nocase'] })]);
  const serial = SERIAL.exec(term)?.[1].replaceAll(':', '');
  if (serial) return allOf([IS_PE, patternNeed({ value: `{${serial}}`, modifiers: [] })]);
  const smaller = SMALLER.exec(term);
  if (smaller) return { maxSize: Number(smaller[1]) * ({ KB: 1024, MB: MIB }[smaller[2]] ?? 1) };
  const magicNumber = MAGIC_NUMBER.exec(term);
  if (magicNumber) return magicNeed(magicNumber);
  return factNeed(term) ?? (PE_FIELD.test(term) ? IS_PE : NO_PREFILTER);
}

/** How deep in brackets each token lies. A bracket lies outside itself. */
function depthsOf(tokens: string[]): number[] {
  let depth = 0;
  return tokens.map((token) => (token === '(' ? depth++ : token === ')' ? --depth : depth));
}

function splitAt(operator: string, tokens: string[]): string[][] {
  const parts: string[][] = [[]];
  for (const [i, depth] of depthsOf(tokens).entries()) {
    if (depth === 0 && tokens[i] === operator) parts.push([]);
    else parts[parts.length - 1].push(tokens[i]);
  }
  return parts;
}

const isBracketed = (tokens: string[]): boolean =>
  tokens[0] === '(' && !depthsOf(tokens).slice(1, -1).includes(0);

export function needOf({ condition, patterns }: ParsedRule, formNeed: FormNeed): Prefilter {
  const need = (tokens: string[]): Prefilter => {
    const [choices, terms] = [splitAt('or', tokens), splitAt('and', tokens)];
    if (choices.length > 1) return atLeast(1, choices.map(need));
    if (terms.length > 1) return allOf(terms.map(need));
    if (isBracketed(tokens)) return need(tokens.slice(1, -1));

    const [head, body] = splitAt(':', tokens);
    if (!body) return termNeed(head.join(' '), patterns, formNeed);
    // In YARA-X, `for all` over nothing is false, so it implies `for any`.
    const isUnderstood = PE_LOOP.test(head.join(' ')) && isBracketed(body);
    return isUnderstood ? allOf([IS_PE, need(body)]) : NO_PREFILTER;
  };
  return need(condition);
}
