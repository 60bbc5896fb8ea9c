// Scans one file on disk into text. Each thread of a scan has a scanner of its own.
import type { Entry } from '../bytes/entry.ts';
import { needsSha512 } from '../checks/checksum/checksum.ts';
import { sha512Of } from '../checks/checksum/sha512.ts';
import { printableJson } from '../common/printable.ts';
import type { Report } from '../report/report.ts';
import { csvRow } from '../report/summary.ts';
import { reportText } from '../report/text.ts';
import { withChecksum } from '../report/with-checksum.ts';
import { withTexture, type Examined } from '../scan/analysis.ts';
import { buildChecks, type Checks } from '../scan/checks.ts';
import type { Skips } from '../scan/examine.ts';
import { walk } from '../scan/walk.ts';
import type { Outcome } from '../verdict/decide.ts';
import type { DiskFile } from './disk.ts';
import { entryAt } from './entries.ts';
import { fuzzyHashesInThread } from './fuzzy-hashes-in-thread.ts';
import { localModels } from './local-models.ts';
import './native-hashes.ts';
import { threadUnpacker } from './thread-unpacker.ts';

export interface ScanOptions {
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  /** Undefined if neither `--family` nor `--no-family` was given. */
  family?: boolean;
  /** The paths lead to exactly one file. */
  isOneFile?: boolean;
  packs: boolean;
  code?: boolean;
  checksum?: string;
  rules?: string;
  library?: string;
  password?: string[];
  model?: string[];
}

/** The checks that take long to start, so that all threads share one of each. */
export type SharedChecks = Pick<
  Checks,
  'matchRules' | 'matchLibrary' | 'matchPacks' | 'findAbusedCertificate'
> &
  Partial<Pick<Checks, 'resemble'>>;

export interface Scanned {
  outcome: Outcome;
  /** The file's own report, then those of the files inside it. */
  texts: string[];
}

/** A path's bytes arrive in another thread as a plain array. */
export type Scanner = (
  file: Omit<DiskFile, 'location'> & { location: Uint8Array },
) => Promise<Scanned>;

/** For `--markdown` this gives JSON too, because the summary is made from all the reports at the end. */
function render(examined: Examined, { json, csv, markdown }: ScanOptions): string {
  const { report } = examined;
  if (csv) return csvRow(report);
  if (json || markdown) return `${printableJson(json ? withTexture(examined) : report)}\n`;
  // An e-mail's body is not printed if nothing was found in it: the e-mail's report covers it.
  return report.file.isBody && report.verdict.level === 'no-signs' ? '' : `${reportText(report)}\n`;
}

async function withChecksumCompared(report: Report, entry: Entry, text = ''): Promise<Report> {
  const sha512 = !report.error && needsSha512(text) ? await entry.open(sha512Of) : undefined;
  return withChecksum(report, text, sha512, true);
}

export async function startScanner(options: ScanOptions, shared: SharedChecks): Promise<Scanner> {
  const checks = buildChecks({
    ...(await localModels(options.model)),
    fuzzyHashesElsewhere: fuzzyHashesInThread,
    readCode: options.code ? (await import('./code-tools.ts')).codeCheck() : undefined,
    ...shared,
  });
  const packs: Skips = options.packs ? {} : { packs: 'turned-off' };
  const chosen: Skips = options.family === false ? { ...packs, family: 'turned-off' } : packs;
  // The image networks have no vote, and take longer than all the other checks together.
  const innerSkips: Skips = options.family === undefined ? { ...packs, family: 'cleared' } : chosen;
  const skips = options.isOneFile ? chosen : innerSkips;
  return async (file) => {
    const entry = entryAt({ ...file, location: Buffer.from(file.location) });
    const inside: string[] = [];
    const outermost = await walk(entry, {
      checks,
      skips,
      innerSkips,
      passwords: options.password ?? [],
      unpacker: threadUnpacker,
      onFile: (found) => void (found.route.length > 0 && inside.push(render(found, options))),
    });
    // A download page's checksum is that of the archive, not of the files in it.
    const report = await withChecksumCompared(outermost.report, entry, options.checksum);
    const own = render({ report, images: outermost.images }, options);
    return { outcome: report.verdict.outcome, texts: [own, ...inside] };
  };
}
