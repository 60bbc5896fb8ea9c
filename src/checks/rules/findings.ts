// Runs the user's rules and the packs over one file, and turns their matches into findings.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { messageOf } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import type { Specimen } from '../../formats/format.ts';
import type { Report } from '../../report/report.ts';
import type { Checks } from '../../scan/checks.ts';
import type { Finding, Gap } from '../../verdict/finding.ts';
import { MAX_PACK_FINDINGS, MAX_SCANNED_BYTES } from './limits.ts';
import type { RuleMatch } from './match.ts';
import type { PackMatch, PackResult, RuleFacts } from './packs/pack.ts';
import { piecesOf } from './pieces.ts';

const TOO_LARGE = `Rules run only on files of up to ${formatSize(MAX_SCANNED_BYTES)}.`;
const SUREST_FIRST: RuleFacts['kind'][] = ['malware', 'tool', 'generated', 'trait'];

export interface RuleResults {
  /** The report's own fields. */
  fields: Pick<Report, 'rules' | 'packs'>;
  findings: Finding[];
  gaps: Gap[];
}

interface ScannedFile extends Pick<Specimen, 'name' | 'source'> {
  /** In a program, where its last section ends. */
  programEnd?: number;
}

function rangeOf({ hits: [hit] }: RuleMatch): Pick<Finding, 'range'> {
  return hit ? { range: { offset: hit.offset, size: hit.size } } : {};
}

async function checkOwnRules(
  { name, source }: ScannedFile,
  { matchRules }: Checks,
): Promise<Partial<RuleResults>> {
  if (!matchRules) return {};
  const matches =
    source.size <= MAX_SCANNED_BYTES
      ? await matchRules(await source.read(0, source.size), name).catch(messageOf)
      : TOO_LARGE;
  if (typeof matches === 'string') {
    const gaps: Gap[] = [{ code: 'rules-skipped', cause: matches, failed: true }];
    return { fields: { rules: { skipped: matches } }, gaps };
  }
  const fields = { rules: { matches } };
  if (matches.length === 0) return { fields };
  const finding: Finding = {
    code: 'rule-match',
    severity: 'warning',
    matches: matches.map(({ rule, hits }) => ({ rule, hits })),
    ...rangeOf(matches[0]),
  };
  return { fields, findings: [finding] };
}

/** The packs were vetted on programs only, and a report on malware may quote all that a rule seeks. */
function packFindings(matches: PackMatch[], isProgram: boolean): Finding[] {
  return [...matches]
    .sort((a, b) => SUREST_FIRST.indexOf(a.kind) - SUREST_FIRST.indexOf(b.kind))
    .slice(0, MAX_PACK_FINDINGS)
    .map((match) => ({
      code: 'pack-match',
      severity: match.kind === 'malware' && isProgram ? 'malware-like' : 'suspicious',
      ...match,
      ...rangeOf(match),
    }));
}

const isProgram = async (source: ByteSource): Promise<boolean> =>
  asText(await source.read(0, 2)) === 'MZ';

async function checkPacks(
  { name, source, programEnd }: ScannedFile,
  { matchPacks }: Checks,
): Promise<Partial<RuleResults>> {
  // The packs only ever add evidence, so the answer stands where they are absent by design.
  if (typeof matchPacks !== 'function') return { fields: { packs: matchPacks } };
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
    fields: { packs: failure && packs.matches.length === 0 ? { skipped: failure } : packs },
    findings: packFindings(packs.matches, await isProgram(source)),
    gaps: failure ? [{ code: 'packs-failed', cause: failure }] : [],
  };
}

export async function checkRules(file: ScannedFile, checks: Checks): Promise<RuleResults> {
  const results = await Promise.all([checkOwnRules(file, checks), checkPacks(file, checks)]);
  return {
    fields: { ...results[0].fields, ...results[1].fields },
    findings: results.flatMap(({ findings = [] }) => findings),
    gaps: results.flatMap(({ gaps = [] }) => gaps),
  };
}

/** A rule's word on the family comes ahead of the image networks' resemblance. */
export function familyOf({ findings, family }: Report): string | null {
  const named = findings.map((finding) => finding.code === 'pack-match' && finding.family);
  return named.find(Boolean) || family?.name || null;
}
