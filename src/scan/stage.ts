// What a stage is given, and what it gives back.
import type { Context, Reading } from '../formats/format.ts';
import type { Identified } from '../formats/identify.ts';
import type { ModelEvidence } from '../verdict/scores.ts';
import type { SkipReason } from '../verdict/wording/stages.ts';
import type { Checks } from './checks.ts';
import type { ScanRecord, StageResult } from './record.ts';

/** One file while its stages run. */
export interface ScannedFile extends Identified {
  record: ScanRecord;
  /** Whoever gets the e-mail is meant to open it. */
  isAttachment?: boolean;
  /** What earlier stages leave for later ones. A resumed file has neither. */
  header?: ModelEvidence['header'];
  reading?: Reading;
}

export interface StageContext {
  checks: Checks;
  formats: Context;
  /** Walks the files inside, and weighs them. */
  visitContents(scanned: ScannedFile): Promise<StageResult>;
}

export interface RunningStage {
  /** Gets every chunk of the file in order, if the stage is streamed. */
  update?(chunk: Uint8Array, offset: number): void;
  finish(): StageResult | Promise<StageResult>;
}

export interface Stage {
  /** Without this, it applies to every file. */
  appliesTo?(scanned: ScannedFile, checks: Checks): boolean;
  /** Streamed stages that follow each other all begin, share one read of the file, and finish in order. */
  isStreamed?: boolean;
  begin(scanned: ScannedFile, context: StageContext): RunningStage | Promise<RunningStage>;
  /** What the report says where it does not run. */
  skipped?(reason: SkipReason): StageResult['fields'];
}

/** For a stage that does all its work at once. */
export const atOnce =
  (
    run: (scanned: ScannedFile, context: StageContext) => StageResult | Promise<StageResult>,
  ): Stage['begin'] =>
  (scanned, context) => ({ finish: () => run(scanned, context) });
