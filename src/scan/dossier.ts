// The evidence on one file, while it is being gathered.
import type { Pictures } from '../features/picture.ts';
import { conclude, type Draft } from '../report/conclude.ts';
import type { Report } from '../report/report.ts';
import type { Finding, Gap } from '../verdict/finding.ts';

export interface Analysis {
  report: Report;
  pictures?: Pictures;
}

type Fields = Omit<Draft, 'findings' | 'gaps'>;

interface Evidence {
  findings?: Finding[];
  gaps?: Gap[];
}

export class Dossier {
  pictures?: Pictures;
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

  analysis(): Analysis {
    const gaps = [...this.byCheck.values()].flatMap(({ gaps = [] }) => gaps);
    const report = conclude({ ...this.fields, findings: this.findings, gaps });
    return { report, pictures: this.pictures };
  }
}
