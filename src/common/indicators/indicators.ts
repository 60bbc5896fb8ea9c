// Finds in a text the addresses and traces that an analyst can search for elsewhere.
import {
  AMBIGUOUS_ENDINGS,
  hasPublicSuffix,
  isNoisyHost,
  isNoisyUrl,
  PLAIN_ENDINGS,
} from './domains.ts';
import type { Indicator } from './indicator.ts';
import { isDottedIp } from './ip-addresses.ts';
import { isWallet } from './wallets.ts';

/** `offset` counts characters. */
export type FoundIndicator = Pick<Indicator, 'kind' | 'value'> & { offset: number };

export const MAX_INDICATORS = 200;

// Every repeat is bounded and every pattern starts at a word's edge, so time stays linear.
const URL =
  /(?:https?|ftps?|wss?|tcp|ssl):\/\/(?:[\w.%~:+-]{1,128}@)?([\p{L}\p{N}_.-]{1,253}|\[[\da-f:]{2,45}\])(:\d{1,5})?([/?#][^\s"'<>`^|\\\p{C}\uFFFD]{0,2000})?/giu;
const NAME =
  /(?<![\w.%$@+-])(?:([\w][\w.+-]{0,63})@)?((?:[a-zA-Z\d][a-zA-Z\d-]{0,62}\.){1,8}([a-zA-Z]{2,12}))(?![\w(-]|\.\w)(:\d{2,5}(?!\d))?/g;
const IP = /(?<![\w.])(\d{1,3}(?:\.\d{1,3}){3})(?!\.?\d)(:\d{1,5}(?!\d))?/g;
const WORD = /(?<![a-zA-Z\d])[a-zA-Z\d]{26,95}(?![a-zA-Z\d])/g;
const REGISTRY =
  /(?:HK(?:EY_[A-Z_]{5,16}|LM|CU|CR|U):?|(?<![\\/])Software|System\\{1,2}\w{0,7}ControlSet\d{0,3})(?:\\{1,2}[\w{%.$*](?:[\w{}%.$*()-]| (?=[A-Z][\w]{0,40}(?: [A-Z]\w{0,40}){0,3}(?:[\\"']|$))){0,80}){1,16}/gi;
const PDB = /(?<!\w)[a-z]:\\[^\0-\x1f"<>|*?:]{1,255}?\.pdb\b/gi; // eslint-disable-line no-control-regex

/** Go and Rust store their texts with nothing between them, and so do certificates. */
const RUN_ON = /\.(com(?!munity$|pany$|puter$)|org(?!anic$)|net(?!work$)|invalid)[^.]+$/i;
const SENTENCE_END = /[.,;:!?)\]}]{1,8}$/;
/** In source code, `Software\n` is a word at the end of a line, and not a registry key. */
const ENDS_A_LINE = /^(Software|software|SOFTWARE)\\[nrt]/;
const QUOTES = /^["'`]?$/;
/** Below this, four numbers with no port are far more often a version or an object identifier. */
const LEAST_BARE_OCTET = 23;

function asUrl({ 0: whole, 1: written, 2: port, 3: path }: RegExpExecArray): string | null {
  const host = written.replace(/[.-]{1,8}$/, '');
  const cut = port || path ? host : host.replace(RUN_ON, '.$1');
  const url =
    port || path ? whole.replace(SENTENCE_END, '') : whole.slice(0, -written.length) + cut;
  const isHost =
    isDottedIp(cut) || /[^.]\.(\p{L}{2,24}|xn--[\w-]+)$|^\[|^(0x[\da-f]{8}|\d{8,10})$/iu.test(cut);
  return isHost && !/^www\.[^.]*$/.test(cut) && !isNoisyUrl(url, cut) ? url : null;
}

/** An e-mail address, a web site or the server of a share, as opposed to a folder in an escaped path. */
function isWrittenAsHost({ 0: whole, 1: user, 2: host, index, input }: RegExpExecArray): boolean {
  const startsShare = /(?:^|[\s"'=(])\\\\$/.test(input.slice(Math.max(0, index - 3), index));
  const isServer = startsShare && /[\\@]/.test(input.charAt(index + whole.length));
  return isServer || user !== undefined || /^www\..+\./.test(host);
}

function asName(match: RegExpExecArray): string | null {
  const { 0: whole, 1: user, 2: host, 3: written, 4: port, index, input } = match;
  const ending = written.toLowerCase();
  const isPlain = PLAIN_ENDINGS.has(ending) || (isWrittenAsHost(match) && hasPublicSuffix(host));
  if ((!isPlain && !AMBIGUOUS_ENDINGS.has(ending)) || isNoisyHost(host)) return null;
  // `System.Net` and `COMMAND.COM` are no domains, and two letters turn up by chance.
  if (written !== ending || (!port && /^(.\.|..\.(?!invalid|example))[^.]+$/.test(host)))
    return null;
  // SSH names its ciphers like e-mail addresses.
  if (user) return /^(openssh\.com|libssh\.org)$/.test(host) ? null : `${user}@${host}`;
  const [before, after] = [input.charAt(index - 1), input.charAt(index + whole.length)];
  const isShare = input.endsWith('\\\\', index);
  if (!isShare && (host !== host.toLowerCase() || /[\\/]/.test(before))) return null;
  // Go names its packages after these.
  if (after === '/' && /^(github\.com|gitlab\.com|bitbucket\.org|go\.)/.test(host)) return null;
  // Java names its packages after domains, back to front, and objects have fields.
  if (/^(com|org|javax?|jdk|sun|self|this)\./.test(host)) return null;
  const standsAlone = QUOTES.test(before) && QUOTES.test(after);
  return isPlain || port || isShare || standsAlone ? whole : null;
}

function asIp({ 0: whole, 1: host, 2: port, index, input }: RegExpExecArray): string | null {
  if (!isDottedIp(host) || isNoisyHost(host)) return null;
  if (port) return Number(port.slice(1)) < 65_536 ? whole : null;
  const first = Number.parseInt(host);
  const before = input.slice(Math.max(0, index - 12), index);
  const isVersion = /\.0\.0\.|\.0$/.test(host) || /(version\W{0,3}|\w[/-])$/i.test(before);
  return first >= LEAST_BARE_OCTET && first < 224 && !isVersion ? host : null;
}

type Finder = [RegExp, (match: RegExpExecArray) => string | null, Indicator['kind']];
/** What lies inside an earlier one's match is part of that. */
const FINDERS: Finder[] = [
  [URL, asUrl, 'url'],
  [PDB, ([path]) => path, 'pdb'],
  [REGISTRY, ([key]) => (ENDS_A_LINE.test(key) ? null : key.replace(/\.$/, '')), 'registry'],
  [NAME, asName, 'domain'],
  [IP, asIp, 'ip'],
  [WORD, ([word]) => (isWallet(word) ? word : null), 'wallet'],
];

/** Each once, at its first place. */
export function locateIndicators(text: string): FoundIndicator[] {
  const found = new Map<string, FoundIndicator>();
  const taken = new Uint8Array(text.length);
  for (const [pattern, accept, kind] of FINDERS) {
    for (const match of text.matchAll(pattern)) {
      if (found.size >= MAX_INDICATORS) break;
      if (taken[match.index]) continue;
      const value = accept(match);
      if (value || kind === 'url') taken.fill(1, match.index, match.index + match[0].length);
      if (!value || found.has(value)) continue;
      const isEmail = kind === 'domain' && value.includes('@');
      found.set(value, { kind: isEmail ? 'email' : kind, value, offset: match.index });
    }
  }
  return [...found.values()].sort((a, b) => a.offset - b.offset);
}

/** For text that a format has decoded, and that has no place of its own in the file. */
export function indicatorsIn(text: string): Indicator[] {
  return locateIndicators(text).map(({ kind, value }) => ({ kind, value }));
}
