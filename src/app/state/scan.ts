// The files of one drop, and their results as they come in. It lives in memory only.
import type { PickedFile } from '../../bytes/entry.ts';
import { conclude } from '../../report/conclude.ts';
import { familyNotRun } from '../../report/failed-report.ts';
import { gravityOf, reportOf, toRow, type Row } from '../../report/row.ts';
import { isFlagged } from '../../report/tally.ts';
import type { Analysis } from '../../scan/dossier.ts';
import type { Progress } from '../../scan/walk.ts';
import { POOL_SIZE } from '../workers/extract-client.ts';
import { keptAfterFailure, type ListedRow } from './listed-row.ts';
import { HAS_PACKS } from './packs.ts';
import { scanFile } from './scan-file.ts';
import { Store } from './store.ts';

export type { ListedRow };

/** Drawing the table for every small file would take longer than checking it. */
const REDRAW_MS = 250;

/** One of the user's files. Its rows stay until a later run has better ones. */
interface Slot {
  rows: ListedRow[];
  /** The passes that it is through: the quick checks are the first, the slow ones the second. */
  passes: 0 | 1 | 2;
}

export interface ScanState {
  /** In the order of the files, each after what is inside it. */
  rows: ListedRow[];
  running: boolean;
  /** How many of the user's files have not had the quick checks, and the slow ones. */
  unchecked: number;
  awaitingSlow: number;
  withFamily: boolean;
  /** Where the scan is of one file: its growing report, and how far it is. */
  live: Analysis | null;
  progress: Progress;
}

export class Scan extends Store<ScanState> {
  private readonly slots: Slot[];
  private controller = new AbortController();

  constructor(readonly files: PickedFile[]) {
    const counts = { unchecked: files.length, awaitingSlow: 0 };
    super({ rows: [], running: false, ...counts, withFamily: false, live: null, progress: {} });
    this.slots = files.map(() => ({ rows: [], passes: 0 }));
  }

  get isOneFile(): boolean {
    return this.files.length === 1;
  }

  /** Does whatever is still to do. */
  async run(): Promise<void> {
    this.controller.abort();
    const { signal } = (this.controller = new AbortController());
    this.publish(true);
    const timer = setInterval(() => signal.aborted || this.publish(true), REDRAW_MS);
    const pending = (wanted: (slot: Slot) => boolean): number[] =>
      [...this.slots.keys()].filter((origin) => wanted(this.slots[origin]));
    await this.runPass(
      1,
      pending(({ passes }) => passes === 0),
      signal,
    );
    const gravity = (origin: number): number => gravityOf(this.slots[origin].rows.at(-1)!);
    const slow = pending((slot) => this.needsSlowPass(slot)).sort(
      (a, b) => gravity(b) - gravity(a),
    );
    await this.runPass(2, slow, signal);
    clearInterval(timer);
    if (!signal.aborted) this.publish(false);
  }

  stop(): void {
    this.controller.abort();
    if (!this.state.running) return;
    const { live } = this.state;
    if (live && !live.report.family) this.showStopped(live);
    this.publish(false);
  }

  /** Checks again the files that hold such a row, or all of them. */
  redo(concerns: (row: Row) => boolean = () => true): void {
    for (const slot of this.slots.filter(({ rows }) => rows.some(concerns))) {
      slot.passes = 0;
      slot.rows = slot.rows.map((row) => ({ ...row, isUnfinished: true }));
    }
    void this.run();
  }

  compareFamilies(withFamily: boolean): void {
    for (const slot of this.slots) {
      const isLacking = withFamily && slot.rows.some(({ lacksFamily }) => lacksFamily);
      if (isLacking && slot.passes === 2) slot.passes = 1;
    }
    this.update({ withFamily });
    void this.run();
  }

  private needsSlowPass({ passes, rows }: Slot): boolean {
    if (passes !== 1) return false;
    const { withFamily } = this.state;
    return rows.some(
      ({ isUnfinished, lacksFamily }) => isUnfinished || (withFamily && lacksFamily),
    );
  }

  private async runPass(pass: 1 | 2, origins: number[], signal: AbortSignal): Promise<void> {
    const queue = origins.values();
    const work = async (): Promise<void> => {
      for (const origin of queue) if (!signal.aborted) await this.check(origin, pass, signal);
    };
    await Promise.all(Array.from({ length: POOL_SIZE }, work));
  }

  private async check(origin: number, pass: 1 | 2, signal: AbortSignal): Promise<void> {
    const slot = this.slots[origin];
    const rows: ListedRow[] = [];
    const earlier = slot.rows.findLast(({ route, isUnread }) => route.length === 0 && !isUnread);
    let failed: Row | undefined;
    if (slot.rows.length === 0) slot.rows = rows;
    const live = this.isOneFile && pass === 1;
    const withPacks = live || pass === 2;
    // Continuing starts the file again, and must not take back an alarm on the way.
    const keepsAlarm = live && earlier && !earlier.isUnfinished && isFlagged(earlier.level);
    if (live) this.update({ progress: {} });
    if (keepsAlarm && this.state.live) this.showResumed(this.state.live);
    await scanFile(
      this.files[origin],
      { live, withPacks, allFamilies: pass === 2 && this.state.withFamily },
      {
        onRow(row) {
          rows.push({ ...row, origin, isUnfinished: HAS_PACKS && !withPacks && !row.isUnread });
          if (row.route.length > 0) return;
          if (earlier && row.isUnread) failed = row;
          else Object.assign(slot, { rows, passes: pass });
        },
        onUpdate: (analysis) => {
          const { provisional, level } = analysis.report.verdict;
          if (!keepsAlarm || !provisional || isFlagged(level)) this.update({ live: analysis });
        },
        onProgress: (progress) => {
          if (live) this.update({ progress: { ...this.state.progress, ...progress } });
        },
      },
      signal,
    );
    if (!earlier || !failed) return;
    const kept = await keptAfterFailure(earlier, failed);
    const report = await reportOf(kept);
    if (signal.aborted) return;
    Object.assign(slot, { rows: [...slot.rows.slice(0, -1), { ...kept, origin }], passes: 2 });
    if (this.isOneFile) this.update({ live: { report } });
  }

  /** Keeps what the stopped file had shown, as a report that says it is unfinished. */
  private showStopped({ report, pictures }: Analysis): void {
    const [slot] = this.slots;
    const { filesDone: done, files: total } = this.state.progress;
    const stopped = conclude({
      ...report,
      verdict: { ...report.verdict, provisional: false },
      gaps: report.verdict.provisional
        ? [{ code: 'stopped', done, total, failed: true }, ...report.gaps]
        : report.gaps,
      family: familyNotRun('The check was stopped.'),
    });
    const inside = slot.rows.filter(({ route }) => route.length > 0);
    slot.rows = [...inside, { ...toRow(stopped, []), origin: 0 }];
    this.update({ live: { report: stopped, pictures } });
  }

  private showResumed({ report, pictures }: Analysis): void {
    const resumed = conclude({
      ...report,
      verdict: { ...report.verdict, provisional: true },
      gaps: report.gaps.filter(({ code }) => code !== 'stopped'),
      family: undefined,
    });
    this.update({ live: { report: resumed, pictures } });
  }

  private publish(running: boolean): void {
    const rows: ListedRow[] = [];
    let [unchecked, awaitingSlow] = [0, 0];
    for (const slot of this.slots) {
      for (const row of slot.rows) rows.push(row);
      if (slot.passes === 0) unchecked++;
      else if (this.needsSlowPass(slot)) awaitingSlow++;
    }
    this.update({ rows, running, unchecked, awaitingSlow });
  }
}
