// Tells from a few characters whether a dot, a colon or a backslash may be part of an indicator.
import { AMBIGUOUS_ENDINGS, PLAIN_ENDINGS } from '../../../common/indicators/domains.ts';
import { codeAt, type Run } from './runs.ts';

const [DOT, SLASH, COLON, AT] = [...'./:@'].map((character) => character.charCodeAt(0));
const MAX_ENDING_LENGTH = 8;
const MAX_NAME_LENGTH = 128;

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isSmallLetter = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isInName = (code: number): boolean =>
  isSmallLetter(code | 0x20) || isDigit(code) || code === DOT || code === AT || code === 0x2d;

/** A small integer for a few characters, in either case. A rare collision only costs a look. */
const mix = (hash: number, code: number): number =>
  (Math.imul(hash, 31) + (code | 0x20)) & 0x3fff_ffff;
const hashes = (words: string[]): Set<number> =>
  new Set(words.map((word) => [...word].reduce((hash, one) => mix(hash, one.charCodeAt(0)), 0)));

const ENDINGS = hashes([...PLAIN_ENDINGS, ...AMBIGUOUS_ENDINGS, 'pdb']);
/** The last four characters of a registry key's first part. */
const KEY_STARTS = hashes('hklm klm: hkcu kcu: hkcr ware hine user sers root lset t001'.split(' '));

function endsKeyStart(run: Run, at: number): boolean {
  let hash = 0;
  for (let back = 4; back > 0; back--) hash = mix(hash, codeAt(run, at - back * run.step));
  return KEY_STARTS.has(hash);
}

/** Whether two more dots follow, with only digits between. */
function startsAddress(run: Run, at: number): boolean {
  let dots = 0;
  for (let i = 1; i <= 8 && dots < 2; i++) {
    const code = codeAt(run, at + i * run.step);
    if (code === DOT) dots++;
    else if (!isDigit(code)) break;
  }
  return dots === 2 && isDigit(codeAt(run, at - run.step));
}

export class MarkFilter {
  /** Go repeats `github.com` in the name of every function. */
  private readonly namesSeen = new Set<number>();

  isPromising(run: Run, at: number): boolean {
    const next = codeAt(run, at + run.step);
    if (run.bytes[at] === COLON) return next === SLASH && codeAt(run, at + 2 * run.step) === SLASH;
    if (run.bytes[at] !== DOT) return endsKeyStart(run, at);
    return isDigit(next) ? startsAddress(run, at) : this.endsNewName(run, at);
  }

  private endsNewName(run: Run, dot: number): boolean {
    const { step } = run;
    let [hash, end] = [0, dot + step];
    for (; isSmallLetter(codeAt(run, end)) && end - dot <= MAX_ENDING_LENGTH * step; end += step) {
      hash = mix(hash, run.bytes[end]);
    }
    if (!ENDINGS.has(hash)) return false;
    if (codeAt(run, end) !== SLASH) return true;
    for (let at = dot; isInName(codeAt(run, at)) && dot - at < MAX_NAME_LENGTH * step; at -= step) {
      hash = mix(hash, run.bytes[at]);
    }
    const isNew = !this.namesSeen.has(hash);
    this.namesSeen.add(hash);
    return isNew;
  }
}
