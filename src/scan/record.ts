// What the stages have found in one file, and which of them are still to run.
import type { FamilyInput } from '../checks/models/answers.ts';
import type { Finding, FindingsAndGaps, Gap } from '../formats/finding.ts';
import { conclude, type Draft } from '../report/conclude.ts';
import type { Report } from '../report/report.ts';
import { noContents, type Contents } from '../verdict/contents.ts';
import type { Examined } from './analysis.ts';
import { STAGE_IDS, type StageId } from './stage-ids.ts';

export type Fields = Omit<Draft, 'findings' | 'gaps'>;

export interface StageResult extends FindingsAndGaps {
  /** Added to the report. `file` and `verdict` are merged with what is there. */
  fields?: Partial<Omit<Fields, 'file'>> & { file?: Partial<Fields['file']> };
}

/** With its report, this is all that is needed to go on with a file later. */
export interface RecordState {
  missing: StageId[];
  evidence: Partial<Record<StageId, FindingsAndGaps>>;
  /** Absent if no file was found inside. */
  contents?: Contents;
}

export interface SavedRecord {
  report: Report;
  state: RecordState;
}

export class ScanRecord {
  images?: FamilyInput;
  contents: Contents;
  private readonly missing: Set<StageId>;
  private readonly evidence: RecordState['evidence'];

  constructor(
    public fields: Fields,
    { missing, evidence, contents }: RecordState = { missing: [...STAGE_IDS], evidence: {} },
  ) {
    this.missing = new Set(missing);
    this.evidence = { ...evidence };
    this.contents = contents ?? noContents();
  }

  get findings(): Finding[] {
    return Object.values(this.evidence).flatMap(({ findings = [] }) => findings);
  }

  get gaps(): Gap[] {
    return Object.values(this.evidence).flatMap(({ gaps = [] }) => gaps);
  }

  get state(): RecordState {
    const { missing, evidence, contents } = this;
    return {
      missing: [...missing],
      evidence: { ...evidence },
      ...(contents.counts.files + contents.counts.bodies > 0 && { contents }),
    };
  }

  lacks(stage: StageId): boolean {
    return this.missing.has(stage);
  }

  /** Replaces what the stage said before. */
  put(stage: StageId, { findings = [], gaps = [], fields = {} }: StageResult): void {
    const { file, verdict } = this.fields;
    this.fields = {
      ...this.fields,
      ...fields,
      file: { ...file, ...fields.file },
      verdict: { ...verdict, ...fields.verdict },
    };
    if (findings.length + gaps.length > 0) this.evidence[stage] = { findings, gaps };
    else delete this.evidence[stage];
  }

  markDone(stage: StageId): void {
    this.missing.delete(stage);
  }

  /** A provisional report is one for which stages with a vote are still running. */
  examined(provisional = false): Examined {
    const { fields, findings, gaps, images } = this;
    const verdict = { ...fields.verdict, provisional };
    return { report: conclude({ ...fields, verdict, findings, gaps }), images };
  }
}
