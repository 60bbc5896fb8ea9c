// What tests of containers ask of the reports that `scanBytes` gives.
import { hashOf } from '../bytes/hash.ts';
import type { Report } from '../report/report.ts';

export const sha256Of = (data: Uint8Array | string): Promise<string> => hashOf('SHA-256', data);

export const gapCodes = ({ gaps }: Report): string[] => gaps.map(({ code }) => code);
export const findingCodes = ({ findings }: Report): string[] => findings.map(({ code }) => code);

/** By its path inside the outermost file: each child's SHA-256, or why it could not be read. */
export function childHashes([outermost, ...inside]: Report[]): Record<string, string> {
  return Object.fromEntries(
    inside.map((report) => [
      report.file.name.slice(outermost.file.name.length + 1),
      report.file.sha256 ?? gapCodes(report).join(),
    ]),
  );
}
