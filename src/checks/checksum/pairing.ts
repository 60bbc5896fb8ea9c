// Works out which checksums of a list belong to which file name.
import { group } from 'd3-array';
import type { FoundDigest } from './digests.ts';
import type { FoundName } from './names.ts';

type ListItem = FoundName | FoundDigest;
type Direction = 'names first' | 'names last';

export interface NamedDigests {
  name: FoundName;
  digests: FoundDigest[];
}

/** These end a record even within one line, as in JSON and in a page's source. */
const ROW_END = /\n|\}|<\/(?:tr|li|p|div)>|<br/gi;
const BLOCK_END = /\n[ \t]*(?=\n)|\}|<\/(?:tr|li)>/gi;

const isName = (token: ListItem): token is FoundName => token.kind === 'name';
const isDigest = (token: ListItem): token is FoundDigest => token.kind === 'digest';

function splitAt(boundary: RegExp, text: string, tokens: ListItem[]): ListItem[][] {
  const ends = Array.from(text.matchAll(boundary), ({ index }) => index);
  let passed = 0;
  const parts = group(tokens, ({ start }) => {
    while (ends[passed] < start) passed++;
    return passed;
  });
  return [...parts.values()];
}

/** No checksum is without a name, so the two ends of a list show its direction, if they differ. */
function pairInOrder(tokens: ListItem[], otherwise: Direction): NamedDigests[] {
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  const namesFirst = first.kind === last.kind ? otherwise === 'names first' : isName(first);
  const listings: NamedDigests[] = [];
  for (const token of namesFirst ? tokens : tokens.toReversed()) {
    if (isName(token)) listings.push({ name: token, digests: [] });
    else listings.at(-1)?.digests.push(token);
  }
  return listings;
}

/** A row with one checksum of each kind is about one file, whatever else it links to. */
function pairRow(row: ListItem[], otherwise: Direction): NamedDigests[] {
  const digests = row.filter(isDigest);
  const isOneFile = new Set(digests.map(({ algorithm }) => algorithm)).size === digests.length;
  if (!isOneFile) return pairInOrder(row, otherwise);
  return row.filter(isName).map((name) => ({ name, digests: [...digests] }));
}

/** A link to "setup.exe.asc" may stand between "setup.exe" and its checksum. */
function isSidecar(token: ListItem, previous?: ListItem): boolean {
  if (!previous || !isName(previous) || !isName(token)) return false;
  return !token.isOwn && token.text.startsWith(`${previous.text.split(' ').at(-1)}.`);
}

function pair(text: string, tokens: ListItem[], otherwise: Direction): NamedDigests[] {
  const inRows = splitAt(ROW_END, text, tokens)
    .flatMap((row) => pairRow(row, otherwise))
    .filter(({ digests }) => digests.length > 0);
  const settled = new Set<ListItem>(inRows.flatMap(({ name, digests }) => [name, ...digests]));
  const isLoose = (token: ListItem): boolean => isDigest(token) && !settled.has(token);

  const rest = tokens.filter((token, i) => settled.has(token) || !isSidecar(token, tokens[i - 1]));
  const blocks = splitAt(BLOCK_END, text, rest).filter((block) => block.some(isLoose));
  const records = blocks.every((block) => block.some(isName)) ? blocks : [rest];
  const byName = new Map(inRows.map((listing) => [listing.name, listing]));
  for (const { name, digests } of records.flatMap((record) => pairInOrder(record, otherwise))) {
    // What stands in a name's own row outranks what stands near it.
    const inRow = byName.get(name)?.digests ?? [];
    const given = new Set(inRow.map(({ algorithm }) => algorithm));
    const near = digests.filter((digest) => isLoose(digest) && !given.has(digest.algorithm));
    if (near.length > 0) byName.set(name, { name, digests: [...inRow, ...near] });
  }
  return [...byName.values()];
}

/** Two readings, which differ only where the layout leaves open whether names come first or last. */
export function readingsOf(text: string, found: ListItem[]): NamedDigests[][] {
  const tokens = found.toSorted((a, b) => a.start - b.start);
  return [pair(text, tokens, 'names first'), pair(text, tokens, 'names last')];
}
