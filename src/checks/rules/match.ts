// A rule's match as reports give it, made from YARA-X's result.
import { sum } from 'd3-array';
import type { ByteRange } from '../../bytes/byte-source.ts';
import { MAX_LISTED_HITS } from './limits.ts';

export interface RuleHit extends ByteRange {
  pattern: string;
}

export interface RuleMatch {
  rule: string;
  /** The rules file that it lies in, if several are in use. */
  file?: string;
  tags: string[];
  description: string;
  author?: string;
  /** The first few of every string that was found. */
  hits: RuleHit[];
  /** How many more there are, if any. */
  unlistedHits?: number;
}

export interface YaraMatch {
  identifier: string;
  namespace: string;
  isPrivate: boolean;
  tags: string[];
  metadata: { identifier: string; value: unknown }[];
  patterns: {
    identifier: string;
    isPrivate: boolean;
    matches: { offset: number; length: number }[];
  }[];
}

/** The strings take turns, so that a common one cannot crowd out a rare one. */
function listHits(patterns: YaraMatch['patterns']): RuleHit[] {
  const found = patterns.filter(({ matches }) => matches.length > 0);
  const listed = found.map((): RuleHit[] => []);
  let room = Math.max(MAX_LISTED_HITS, found.length);
  for (let turn = 0; turn < MAX_LISTED_HITS; turn++) {
    for (const [i, { identifier: pattern, matches }] of found.entries()) {
      if (turn >= matches.length || room === 0) continue;
      listed[i].push({ pattern, offset: matches[turn].offset, size: matches[turn].length });
      room--;
    }
  }
  return listed.flat();
}

export function toRuleMatch({ identifier, tags, metadata, patterns }: YaraMatch): RuleMatch {
  const valuesOf = (key: string): string =>
    metadata.flatMap((item) => (item.identifier === key ? [item.value] : [])).join(', ');
  const shown = patterns.filter(({ isPrivate }) => !isPrivate);
  const [author, hits] = [valuesOf('author'), listHits(shown)];
  const unlistedHits = sum(shown, ({ matches }) => matches.length) - hits.length;
  return {
    rule: identifier,
    tags,
    description: valuesOf('description'),
    ...(author && { author }),
    hits,
    ...(unlistedHits > 0 && { unlistedHits }),
  };
}
