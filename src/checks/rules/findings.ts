// Runs the user's rules and the packs over one file, and turns their matches into findings.
import { asText } from '../../bytes/bytes.ts';
import { messageOf, type Skipped } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { Finding, FindingsAndGaps, Gap } from '../../formats/finding.ts';
import type { InputFile } from '../../formats/format.ts';
import { isElf } from '../../formats/elf/elf.ts';
import { isMachO } from '../../formats/macho/macho.ts';
import { MAX_PACK_FINDINGS, MAX_SCANNED_BYTES } from './limits.ts';
import type { RuleMatch } from './match.ts';
import type { PackMatch, PackResult, RuleFacts } from './packs/pack.ts';
import { piecesOf } from './pieces.ts';

const TOO_LARGE = `Rules run only on files of up to ${formatSize(MAX_SCANNED_BYTES)}.`;
const HEAD_BYTES = 64;
const SUREST_FIRST: RuleFacts['kind'][] = ['malware', 'tool', 'generated', 'trait'];

type Matcher<Result> = (bytes: Uint8Array, name: string) => Promise<Result>;

export type OwnRulesResult = { matches: RuleMatch[] } | Skipped;

interface MatchedFile extends Pick<InputFile, 'name' | 'source'> {
  /** In a program, where its last section ends. */
  programEnd?: number;
}

function rangeOf({ hits: [hit] }: RuleMatch): Pick<Finding, 'range'> {
  return hit ? { range: { offset: hit.offset, size: hit.size } } : {};
}

export async function checkOwnRules(
  { name, source }: MatchedFile,
  matchRules: Matcher<RuleMatch[]>,
): Promise<FindingsAndGaps & { rules: OwnRulesResult }> {
  const matches =
    source.size <= MAX_SCANNED_BYTES
      ? await matchRules(await source.read(0, source.size), name).catch(messageOf)
      : TOO_LARGE;
  if (typeof matches === 'string') {
    const gaps: Gap[] = [{ code: 'rules-skipped', cause: matches, failed: true }];
    return { rules: { skipped: matches }, gaps };
  }
  if (matches.length === 0) return { rules: { matches } };
  const finding: Finding = {
    code: 'rule-match',
    matches: matches.map(({ rule, hits }) => ({ rule, hits })),
    ...rangeOf(matches[0]),
  };
  return { rules: { matches }, findings: [finding] };
}

function packFindings(matches: PackMatch[], head: Uint8Array): Finding[] {
  const isForUnix = isElf(head) || isMachO(head);
  const isProgram = isForUnix || asText(head.subarray(0, 2)) === 'MZ';
  return [...matches]
    .sort((a, b) => SUREST_FIRST.indexOf(a.kind) - SUREST_FIRST.indexOf(b.kind))
    .slice(0, MAX_PACK_FINDINGS)
    .map((match) => ({
      code: 'pack-match',
      isProgram,
      isForUnix,
      ...match,
      ...rangeOf(match),
    }));
}

export async function checkPacks(
  { name, source, programEnd }: MatchedFile,
  matchPacks: Matcher<PackResult>,
): Promise<FindingsAndGaps & { packs: PackResult | Skipped }> {
  const packs: PackResult = { used: [], matches: [] };
  let failure: string | undefined;
  for await (const { bytes, locate } of piecesOf(source, programEnd)) {
    const found = await matchPacks(bytes, name).catch(messageOf);
    if (typeof found === 'string') {
      failure = found;
      break;
    }
    packs.used = found.used;
    for (const match of found.matches) {
      const isNew = !packs.matches.some(
        ({ pack, rule }) => pack === match.pack && rule === match.rule,
      );
      if (isNew) packs.matches.push({ ...match, hits: match.hits.map(locate) });
    }
  }
  return {
    packs: failure && packs.matches.length === 0 ? { skipped: failure } : packs,
    findings: packFindings(packs.matches, await source.read(0, HEAD_BYTES)),
    gaps: failure ? [{ code: 'packs-failed', cause: failure }] : [],
  };
}
