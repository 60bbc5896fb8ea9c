// Runs the stages that one file still lacks.
import { chunksOf } from '../bytes/byte-source.ts';
import type { SkipReason } from '../verdict/wording/stages.ts';
import { gapFor } from './faults.ts';
import type { ScanRecord, StageResult } from './record.ts';
import { hasVote, STAGE_IDS, type StageId } from './stage-ids.ts';
import type { RunningStage, ScannedFile, Stage, StageContext } from './stage.ts';
import {
  formatStage,
  headerStage,
  nameStage,
  outlineStage,
  programNameStage,
} from './stages/first-look.ts';
import {
  codeStage,
  contentsStage,
  familyStage,
  libraryStage,
  opinionStage,
  packsStage,
  rulesStage,
} from './stages/repeatable.ts';
import {
  behavioursStage,
  hashesStage,
  modelsStage,
  signatureStage,
  statisticsStage,
  contentModelStage,
} from './stages/streamed.ts';

const STAGES: Record<StageId, Stage> = {
  outline: outlineStage,
  'program-name': programNameStage,
  header: headerStage,
  format: formatStage,
  name: nameStage,
  hashes: hashesStage,
  statistics: statisticsStage,
  signature: signatureStage,
  behaviours: behavioursStage,
  models: modelsStage,
  'content-model': contentModelStage,
  library: libraryStage,
  rules: rulesStage,
  packs: packsStage,
  opinion: opinionStage,
  contents: contentsStage,
  code: codeStage,
  family: familyStage,
};

/** After these, the report has enough that is new to be shown again. */
const MILESTONES: StageId[] = ['header', 'name', 'library', 'contents'];

/** The stages that are not to run now, and why. */
export type Skips = Partial<Record<StageId, Exclude<SkipReason, 'not-applicable'>>>;

export interface Watcher {
  /** `provisional` is true while a stage with a vote is still to run. */
  onMilestone?(provisional: boolean): void | Promise<void>;
  onBytes?(bytesDone: number): void;
}

export const hasStagesToRun = (missing: StageId[], skips: Skips): boolean =>
  missing.some((stage) => !skips[stage]);

/** A stage that is skipped for cleared files still runs for any other. */
function skipOf(skip: Skips[StageId], record: ScanRecord): Skips[StageId] {
  const isWanted = skip === 'cleared' && record.examined().report.verdict.level !== 'no-signs';
  return isWanted ? undefined : skip;
}

/** A stage that throws is finished with a gap, or, if it has no vote, with nothing. */
function failure(stage: StageId, error: unknown): StageResult {
  const gap = gapFor(error);
  return hasVote(stage) ? { gaps: [gap] } : {};
}

/** Stages that have begun, and wait for the read of the file that they share. */
class RunningStages {
  private readonly running = new Map<StageId, RunningStage>();

  constructor(
    private readonly scanned: ScannedFile,
    private readonly context: StageContext,
  ) {}

  async begin(id: StageId): Promise<void> {
    try {
      this.running.set(id, await STAGES[id].begin(this.scanned, this.context));
    } catch (error) {
      this.fail(id, error);
    }
  }

  async finish({ onBytes }: Watcher): Promise<void> {
    const { file, record } = this.scanned;
    if ([...this.running.values()].some(({ update }) => update)) {
      let offset = 0;
      for await (const chunk of chunksOf(file.source)) {
        this.update(chunk, offset);
        offset += chunk.length;
        onBytes?.(offset);
      }
    }
    for (const [id, { finish }] of this.running) {
      const result = await (async () => finish())().catch((error) => failure(id, error));
      record.put(id, result);
      record.markDone(id);
    }
    this.running.clear();
  }

  private update(chunk: Uint8Array, offset: number): void {
    for (const [id, { update }] of this.running) {
      try {
        update?.(chunk, offset);
      } catch (error) {
        this.fail(id, error);
      }
    }
  }

  private fail(id: StageId, error: unknown): void {
    const result = failure(id, error);
    this.running.set(id, { finish: () => result });
  }
}

export async function runStages(
  scanned: ScannedFile,
  context: StageContext,
  skips: Skips = {},
  watcher: Watcher = {},
): Promise<void> {
  const { record } = scanned;
  const running = new RunningStages(scanned, context);
  for (const id of STAGE_IDS.filter((stage) => record.lacks(stage))) {
    const { appliesTo, isStreamed, skipped } = STAGES[id];
    if (!isStreamed) await running.finish(watcher);
    const applies = skips[id] === 'turned-off' || (appliesTo?.(scanned, context.checks) ?? true);
    const reason = applies ? skipOf(skips[id], record) : 'not-applicable';
    if (!reason) await running.begin(id);
    else {
      record.put(id, { fields: skipped?.(reason) });
      if (reason !== 'deferred') record.markDone(id);
    }
    if (!isStreamed) await running.finish(watcher);
    if (MILESTONES.includes(id)) {
      const toRun = record.state.missing.filter(hasVote);
      await watcher.onMilestone?.(hasStagesToRun(toRun, skips));
    }
  }
  await running.finish(watcher);
}
