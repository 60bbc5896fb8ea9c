// The evidence on one file, while it is being gathered.
import type { Pictures } from '../features/picture.ts';
import { conclude, type Draft } from '../report/conclude.ts';
import type { FamilyInput, Report } from '../report/report.ts';
import type { Finding, Gap } from '../verdict/finding.ts';

export interface Analysis {
  report: Report;
  pictures?: Pictures;
}

/** A report, with pictures and texture that are computed only when they are first read. */
export interface Examined {
  report: Report;
  images?: FamilyInput;
}

/** A file of less than one row of the byte image has no texture to speak of. */
const MIN_TEXTURED_BYTES = 256;

export function withTexture({ report, images }: Examined): Report {
  if (!images || report.file.size < MIN_TEXTURED_BYTES) return report;
  return { ...report, texture: images.texture };
}

/** For a view that shows the pictures. */
export function portrayed(examined: Examined): Analysis {
  return { report: withTexture(examined), pictures: examined.images?.pictures };
}

type Fields = Omit<Draft, 'findings' | 'gaps'>;

interface Evidence {
  findings?: Finding[];
  gaps?: Gap[];
}

export class Dossier {
  images?: FamilyInput;
  private readonly byCheck = new Map<string, Evidence>();

  constructor(public fields: Fields) {}

  update(change: Partial<Fields>): void {
    const verdict = { ...this.fields.verdict, ...change.verdict };
    this.fields = { ...this.fields, ...change, verdict };
  }

  /** A check that runs again, knowing more, replaces what it said before. */
  record(check: string, evidence: Evidence): void {
    this.byCheck.set(check, evidence);
  }

  get findings(): Finding[] {
    return [...this.byCheck.values()].flatMap(({ findings = [] }) => findings);
  }

  get gaps(): Gap[] {
    return [...this.byCheck.values()].flatMap(({ gaps = [] }) => gaps);
  }

  examined(): Examined {
    const report = conclude({ ...this.fields, findings: this.findings, gaps: this.gaps });
    return { report, images: this.images };
  }
}
