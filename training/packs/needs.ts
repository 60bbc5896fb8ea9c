// Works out what a file must contain for a rule to match. Whatever is not understood needs nothing,
// so a rule may be run in vain, but is never skipped when it would match.
import { magic } from '../../src/bytes/bytes.ts';
import { NO_PREFILTER, startKey, type Prefilter } from '../../src/checks/rules/packs/screen.ts';
import { MIB } from '../../src/common/sizes.ts';
import type { ParsedRule, Pattern } from './parse-rule.ts';
import { allOf, atLeast, patternNeed } from './pattern-need.ts';
import type { Probes } from './probes.ts';

// These match a term whose tokens have one space between them.
const FOUND = /^(\$\w+)(?: (?:at|in) .*)?$/;
const COUNTED = /^#(\w+) (?:> \d+|[>=]= [1-9]\d*)$/;
const IN_ORDER = /^@(\w+) [<>]=? @(\w+)$/;
const SOME_OF = /^(all|any|\d+) of (them|\( (?:\$\w*\*? (?:, )?)+\))(?: (?:at|in) .*)?$/;
const MAGIC_NUMBER = /^uint(16|32)(be)? \( (?:0|0x0+) \) == (0x[\da-fA-F]+|\d+)$/;
const SMALLER = /^filesize <=? (\d+)(KB|MB)?$/;
const PE_HASH = /^(pe \. imphash \( \)|hash \. \w+ \( pe \. [^()"$#@!]+\)) == "([\da-f]{32,64})"$/;
// Outside a PE these are undefined, or false.
const PE_LOOP = /^for (?:any|all) \w+ in (?:pe \. \w+|\( 0 \.\. pe \. number_of_\w+(?: - 1)? \))$/;
const LINKED = /^pe \. (?:exports \(|imports \( "kernel32\.dll" ,) "(\w+)" \)$/;
const NAMED = /^pe \. (?:export_details|sections) \[ \w+ \] \. name (?:==|contains) ("[\w.]+")$/;
const PE_FIELD =
  /^pe \. (?:(?:timestamp|number_of_\w+) |(?:imports|exports|rich_signature \. toolid) \( [^()]+\)$)/;

const IS_PE = startKey(magic('MZ'));

function magicNeed([, bits, bigEndian, value]: string[]): Prefilter {
  const bytes = Array.from({ length: Number(bits) / 8 }, (_, i) => Number(value) >>> (8 * i));
  return startKey(Uint8Array.from(bigEndian ? bytes.reverse() : bytes));
}

/** A term has no `and` or `or` outside brackets. */
function termNeed(term: string, patterns: Pattern[]): Prefilter {
  const needsOf = (wanted: string): Prefilter[] =>
    patterns
      .filter(({ name }) =>
        wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted,
      )
      .map(patternNeed);

  const found = FOUND.exec(term);
  if (found) return allOf(needsOf(found[1]));
  const named = COUNTED.exec(term) ?? IN_ORDER.exec(term);
  if (named) return allOf(named.slice(1).flatMap((name) => needsOf(`$${name}`)));
  const some = SOME_OF.exec(term);
  if (some) {
    const needs = (some[2].match(/\$\w*\*?/g) ?? ['$*']).flatMap(needsOf);
    return atLeast({ all: needs.length, any: 1 }[some[1]] ?? Number(some[1]), needs);
  }
  const linked = LINKED.exec(term);
  const value = linked ? `"${linked[1]}\\x00"` : NAMED.exec(term)?.[1];
  if (value) return allOf([IS_PE, patternNeed({ name: '', value, modifiers: [] })]);
  const smaller = SMALLER.exec(term);
  if (smaller) return { maxSize: Number(smaller[1]) * ({ KB: 1024, MB: MIB }[smaller[2]] ?? 1) };
  const magicNumber = MAGIC_NUMBER.exec(term);
  if (magicNumber) return magicNeed(magicNumber);
  return PE_FIELD.test(term) ? IS_PE : NO_PREFILTER;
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

export function needOf({ condition, patterns }: ParsedRule, probes: Probes): Prefilter {
  const need = (tokens: string[], loops: string[]): Prefilter => {
    const [choices, terms] = [splitAt('or', tokens), splitAt('and', tokens)];
    if (choices.length > 1)
      return atLeast(
        1,
        choices.map((choice) => need(choice, loops)),
      );
    if (terms.length > 1) return allOf(terms.map((term) => need(term, loops)));
    if (isBracketed(tokens)) return need(tokens.slice(1, -1), loops);

    const [head, body] = splitAt(':', tokens);
    const start = head.join(' ');
    if (body) {
      const isUnderstood = PE_LOOP.test(start) && isBracketed(body);
      // In YARA-X, `for all` over nothing is false, so it implies `for any`.
      const loop = start.replace('for all', 'for any');
      return isUnderstood ? allOf([IS_PE, need(body, [...loops, loop])]) : NO_PREFILTER;
    }
    const hash = PE_HASH.exec(start);
    return hash ? probes.add(loops, hash[1], hash[2]) : termNeed(start, patterns);
  };
  return need(condition, []);
}
