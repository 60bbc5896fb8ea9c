// Searches a file's printable strings, and tags addresses and registry keys.
// The verdict does not use this. The search for behaviours has a faster scanner, which skips short
// strings and tabs.
import type { ByteSource } from '../bytes/byte-source.ts';
import { asText } from '../bytes/bytes.ts';
import { refang } from '../common/defang.ts';
import { isDottedIp } from '../common/indicators/ip-addresses.ts';

const CHUNK_BYTES = 2 ** 20;
/** Longer runs are listed in pieces. */
const MAX_LENGTH = 1024;
const MIN_LENGTH = 5;
const MAX_RESULTS = 1000;

const RUNS = {
  ascii: new RegExp(`[\\t -~]{${MIN_LENGTH},${MAX_LENGTH}}`, 'g'),
  'utf-16': new RegExp(`(?:[\\t -~]\\0){${MIN_LENGTH},${MAX_LENGTH}}`, 'g'),
};

/** No word boundary before a scheme: in a certificate, the byte before it is its length. */
const URL = /(?:https?|ftps?|wss?):\/\/[\w[]|www\.[\w-]+\.[a-z]{2}|[a-z2-7]{16}\.onion\b/i;
const REGISTRY =
  /(?:HKEY_[A-Z_]+|HKLM|HKCU|HKCR|\bHKU):?\\|\b(?:Software|System\\\w*ControlSet\d*)\\+\w/i;
/** Without a port, 2.5.4.3 is an object identifier and 6.0.0.1 a version. */
const FOUR_NUMBERS =
  /(?<![\w.]|version[ =]"?)(?![0-2]\.[\d.]+(?![\d.:])|\d(?:\.\d+){0,2}\.0\b)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/gi;
const EMAIL = /\w@(?:[a-z\d-]{2,63}\.)+[a-z]{2,12}\b/i;

const KINDS = {
  url: (text: string): boolean => URL.test(text),
  registry: (text: string): boolean => REGISTRY.test(text),
  address: (text: string): boolean =>
    text.match(FOUR_NUMBERS)?.some(isDottedIp) || EMAIL.test(text),
};

export type StringKind = keyof typeof KINDS;
type Encoding = keyof typeof RUNS;

export interface FoundString {
  offset: number;
  size: number;
  encoding: Encoding;
  text: string;
  kinds: StringKind[];
}

export interface StringQuery {
  /** Matched anywhere in a string, in any letter case. */
  text: string;
  kind: StringKind | 'any';
  from: number;
}

export interface StringResults {
  strings: FoundString[];
  /** Where to search on from, if the file holds more. */
  next: number | null;
}

function kindsOf(text: string): StringKind[] {
  return (Object.keys(KINDS) as StringKind[]).filter((kind) => KINDS[kind](text));
}

/** The first matching strings from an offset on, in a file of any size. */
export async function findStrings(source: ByteSource, query: StringQuery): Promise<StringResults> {
  const wanted = [query.text, refang(query.text)].map((text) => text.toLowerCase());
  const resumeAt: Record<Encoding, number> = { ascii: query.from, 'utf-16': query.from };
  const strings: FoundString[] = [];
  for (let start = query.from; start < source.size; start += CHUNK_BYTES) {
    // Read past the chunk, so that a string which starts inside it ends inside the window.
    const text = asText(await source.read(start, CHUNK_BYTES + 2 * MAX_LENGTH));
    for (const encoding of Object.keys(RUNS) as Encoding[]) {
      const runs = new RegExp(RUNS[encoding]);
      runs.lastIndex = Math.max(0, resumeAt[encoding] - start);
      for (const { 0: run, index } of text.matchAll(runs)) {
        if (index >= CHUNK_BYTES) break;
        resumeAt[encoding] = start + index + run.length;
        const found = run.replaceAll('\0', '');
        if (!wanted.some((form) => found.toLowerCase().includes(form))) continue;
        if (query.kind !== 'any' && !KINDS[query.kind](found)) continue;
        strings.push({
          offset: start + index,
          size: run.length,
          encoding,
          text: found,
          kinds: kindsOf(found),
        });
      }
    }
    if (strings.length > MAX_RESULTS) break;
  }
  strings.sort((a, b) => a.offset - b.offset);
  return { strings: strings.slice(0, MAX_RESULTS), next: strings[MAX_RESULTS]?.offset ?? null };
}
