// Indicators across the files of a container or a folder.
import type { Indicator } from '../common/indicators/indicator.ts';
import type { Report } from './report.ts';

const MAX_MERGED_INDICATORS = 1000;

/** Adds those of another file that are new, each with the name of the file that it is in. */
export function mergeIndicators(
  known: Indicator[],
  { file, indicators }: Pick<Report, 'indicators'> & { file: { name: string } },
): Indicator[] {
  if (indicators.length === 0 || known.length >= MAX_MERGED_INDICATORS) return known;
  const values = new Set(known.map(({ value }) => value));
  const added = indicators
    .filter(({ value }) => !values.has(value))
    .map((indicator) => ({ file: file.name, ...indicator }));
  return [...known, ...added].slice(0, MAX_MERGED_INDICATORS);
}

export const INDICATOR_NAMES: Record<Indicator['kind'], string> = {
  url: 'URL',
  domain: 'Domain',
  ip: 'IP address',
  email: 'E-mail address',
  wallet: 'Wallet',
  registry: 'Registry key',
  pdb: 'PDB path',
};
