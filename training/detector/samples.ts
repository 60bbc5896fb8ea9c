// Turns the tables' rows into training samples: completed, deduplicated and grouped.
import { group as groupBy } from 'd3-array';
import { HEADER_FIELDS, type HeaderVector } from '../../src/formats/pe/header-vector.ts';
import { kindOf, untrainedTarget, type ProgramKind } from '../../src/formats/pe/kind.ts';
import type { Random } from '../../src/ml/random.ts';
import { buildOf, groupOf, partOf } from './groups.ts';
import type { SourceRow } from './read-source.ts';
import { BAZAAR, CORPUS, RANSOMWARE } from './sources.ts';

/** Where a row comes from, as far as weights and figures care. */
export type Pool = 'corpus' | 'old-ordinary' | 'bazaar' | 'ransomware' | 'old-malware';

export interface Sample extends Omit<SourceRow, 'lacks'> {
  kind: ProgramKind;
  pool: Pool;
  group: string;
  /** The fold in which it is held out. */
  part: 'test' | number;
}

function poolOf({ source, malware }: SourceRow): Pool {
  if (!malware) return source === CORPUS ? 'corpus' : 'old-ordinary';
  if (source === BAZAAR) return 'bazaar';
  return source === RANSOMWARE ? 'ransomware' : 'old-malware';
}

/** Equal for equal headers. */
const headerKey = (header: HeaderVector): string =>
  HEADER_FIELDS.map((field) => header[field]).join();

export const isRecentMalware = ({ pool }: Sample): boolean =>
  pool === 'bazaar' || pool === 'ransomware';

/** What a donor should share with a row, the most telling first. */
const likeness = (h: HeaderVector): (string | number | boolean)[] => [
  kindOf(h) === 'dll',
  h.Machine,
  h.SectionAlignment,
  h.MajorLinkerVersion,
  h.DllCharacteristics,
  h.MajorOperatingSystemVersion,
  h.MinorLinkerVersion,
  h.NumberOfSections,
  h.Subsystem,
  h.CheckSum > 0,
];

const keysOf = (header: HeaderVector): string[] =>
  likeness(header).map((_, shared, all) => all.slice(0, shared + 1).join());

/**
 * A gap would name its table, and with it the label. So a lacking field is copied from the most
 * similar complete row outside the test, whatever that row's label (hot-deck imputation).
 */
function gapFiller(rows: SourceRow[], random: Random): (row: SourceRow) => HeaderVector {
  const complete = rows.filter((row) => row.lacks.length === 0 && partOf(groupOf(row)) !== 'test');
  const builds = new Map(complete.map(({ header }) => [buildOf(header), header]));
  const entries = [...builds.values()].flatMap((header) =>
    keysOf(header).map((key) => ({ key, header })),
  );
  const donors = groupBy(entries, ({ key }) => key);
  return ({ header, lacks }) => {
    if (lacks.length === 0) return header;
    const alike = donors.get(keysOf(header).findLast((key) => donors.has(key)) ?? '') ?? entries;
    const donor = alike[Math.floor(random() * alike.length)].header;
    return { ...header, ...Object.fromEntries(lacks.map((field) => [field, donor[field]])) };
  };
}

/**
 * Complete, grouped rows of the targets that the detector judges. A repeated header is kept once,
 * except in recent malware, whose figures are by row; its weight in training goes by group.
 */
export function prepareSamples(rows: SourceRow[], random: Random): Sample[] {
  const judged = rows.filter(({ header }) => !untrainedTarget(header));
  const filled = gapFiller(judged, random);
  const seen = new Set<string>();
  return judged.flatMap((row) => {
    const { source, malware, origin } = row;
    const [header, group, pool] = [filled(row), groupOf(row), poolOf(row)];
    const sample = {
      source,
      malware,
      origin,
      header,
      group,
      pool,
      kind: kindOf(header),
      part: partOf(group),
    };
    const identity = `${malware},${headerKey(header)}`;
    if (seen.has(identity) && !isRecentMalware(sample)) return [];
    seen.add(identity);
    return [sample];
  });
}
