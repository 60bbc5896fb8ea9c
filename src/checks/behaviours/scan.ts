// The search for behaviours and indicators, which shares the one pass over a file's bytes.
import type { Indicator } from '../../common/indicators/indicator.ts';
import { KIB } from '../../common/sizes.ts';
import type { Finding } from '../../formats/finding.ts';
import type { Role } from '../../formats/format.ts';
import { isText } from '../../formats/other/kinds.ts';
import type { ProgramEvidence } from '../../formats/pe/evidence/evidence.ts';
import { MAX_QUOTES } from './limits.ts';
import { levelOf, matchRules, type Behaviour } from './match.ts';
import { MEASURED, shippedRules } from './packed.ts';
import type { BehaviourEvidence, Parsed } from './rule-set.ts';
import type { QuotedIndicator } from './search/indicator-search.ts';
import { TextSearch, type Matches } from './search/search.ts';

const HEAD_BYTES = 8 * KIB;
const RUNS_ITSELF: Role[] = ['program', 'script', 'shortcut'];

export interface SearchedFile extends Parsed {
  role: Role;
  evidence?: ProgramEvidence;
  /** Those that its format has found. They are kept, ahead of the rest. */
  indicators?: Indicator[];
  isStock?: boolean;
  scriptText?: string;
}

export interface BehaviourScan {
  update(chunk: Uint8Array): void;
  finish(): { findings: Finding[]; indicators: Indicator[] };
}

function describe({ rule, clues }: Behaviour, found: Map<string, BehaviourEvidence>): Finding {
  const byText = new Map(clues.map((clue) => found.get(clue)!).map((one) => [one.text, one]));
  const evidence = [...byText.values()].slice(0, MAX_QUOTES);
  const placed = evidence.find((one) => 'offset' in one);
  return {
    code: 'behaviour',
    range: placed && { offset: placed.offset, size: placed.size },
    id: rule.id,
    attack: { id: rule.attack[0], name: rule.attack[1] },
    share: MEASURED.shares[rule.id],
    evidence,
  };
}

/** The text is not among the file's bytes, so its clues have no offsets. */
function cluesInScript(text: string): [string, BehaviourEvidence][] {
  const search = new TextSearch(shippedRules().phrases);
  search.update(new TextEncoder().encode(text));
  return Array.from(shippedRules().cluesIn(search.finish(), {}), ([clue, { text }]) => [
    clue,
    { text },
  ]);
}

function findingsOf(matches: Matches, subject: SearchedFile): Finding[] {
  const ruleSet = shippedRules();
  const { scriptText } = subject;
  const found = new Map([
    ...(scriptText ? cluesInScript(scriptText) : []),
    ...ruleSet.cluesIn(matches, subject),
  ]);
  if (found.size === 0) return [];
  const behaviours = matchRules(ruleSet.rules, found);
  const findings = behaviours.map((behaviour) => describe(behaviour, found));
  const level = levelOf(behaviours, matches.fileSize);
  if (!level) return findings;
  const ids = behaviours.map(({ rule }) => rule.id);
  const summary: Finding =
    level === 'undecided'
      ? { code: 'behaviours-unclear', ids }
      : {
          code: 'behaviours',
          isGrave: level === 'malware-like',
          ids,
          share: MEASURED.falseAlarmRate,
        };
  return [summary, ...findings];
}

/** Go joins its texts, and names its packages after domains, so a bare one is mostly neither. */
function isDoubtfulInGo({ kind, text, encoding }: QuotedIndicator): boolean {
  return kind === 'domain' && encoding === 'ascii' && !/:\d+$|example\./.test(text);
}

export function indicatorsOf(matches: Matches, subject: Omit<SearchedFile, 'role'>): Indicator[] {
  const { indicators: known = [], evidence, facts } = subject;
  const searched = matches.indicators
    .filter((indicator) => !(facts?.go && isDoubtfulInGo(indicator)))
    .map(({ kind, text, offset }): Indicator => ({ kind, value: text, offset }));
  // The debug directory has the path whole, in whatever alphabet.
  const path = evidence?.debug?.path;
  const all: Indicator[] = [...known, ...searched];
  if (path) all.push({ kind: 'pdb', value: path });
  const values = new Set<string>();
  return all.filter(({ value }) => values.size < values.add(value).size);
}

/**
 * Behaviours are for what runs. Plain text gives indicators only. Documents and containers give
 * neither: their readers decode what matters, and their members answer for themselves.
 */
export function beginBehaviourScan(subject: SearchedFile): BehaviourScan {
  const runs = RUNS_ITSELF.includes(subject.role) || subject.calls !== undefined;
  let search = runs ? new TextSearch(shippedRules().phrases) : null;
  let mayBeText = subject.role === 'data';
  return {
    update(chunk) {
      if (mayBeText && isText(chunk.subarray(0, HEAD_BYTES))) search ??= new TextSearch();
      mayBeText = false;
      search?.update(chunk);
    },
    finish() {
      if (!search) return { findings: [], indicators: subject.indicators ?? [] };
      const matches = search.finish();
      const findings = runs ? findingsOf(matches, subject) : [];
      const isNoise = subject.isStock && findings.length === 0;
      return { findings, indicators: isNoise ? [] : indicatorsOf(matches, subject) };
    },
  };
}
