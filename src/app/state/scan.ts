// A scan of the files that the user chose, with its results so far. Kept in memory only.
import type { PickedFile } from '../../bytes/entry.ts';
import { conclude } from '../../report/conclude.ts';
import { failedReport, familyNotRun } from '../../report/failed-report.ts';
import { gravityOf, reportOf, toRow, type FileRow } from '../../report/row.ts';
import { isFlagged } from '../../report/tally.ts';
import type { Analysis } from '../../scan/analysis.ts';
import type { Skips } from '../../scan/examine.ts';
import type { Progress } from '../../scan/walk.ts';
import type { ScanSettings } from '../../../workers/extract.ts';
import { POOL_SIZE } from '../workers/extract-client.ts';
import { FileResults, type Change } from './file-results.ts';
import { keptAfterFailure, type ListedRow } from './listed-row.ts';
import { scanFile } from './scan-file.ts';
import { Store } from './store.ts';

/** Drawing the table for every small file would take longer than checking it. */
const REDRAW_MS = 250;

export interface ScanState {
  /** In the order of the files, each after what is inside it. */
  rows: ListedRow[];
  running: boolean;
  /** How many input files still need the quick checks, and how many the slow checks. */
  unchecked: number;
  awaitingSlow: number;
  withFamily: boolean;
  /** For a scan of a single file: its report so far, and the progress. */
  live: Analysis | null;
  progress: Progress;
}

export class Scan extends Store<ScanState> {
  private readonly results: FileResults[];
  private controller = new AbortController();

  constructor(readonly files: PickedFile[]) {
    const counts = { unchecked: files.length, awaitingSlow: 0 };
    super({ rows: [], running: false, ...counts, withFamily: false, live: null, progress: {} });
    this.results = files.map((_, origin) => new FileResults(origin));
  }

  get isOneFile(): boolean {
    return this.files.length === 1;
  }

  /** Runs all remaining checks. */
  async run(): Promise<void> {
    this.controller.abort();
    const { signal } = (this.controller = new AbortController());
    this.publish(true);
    const timer = setInterval(() => signal.aborted || this.publish(true), REDRAW_MS);
    const pending = (wanted: (results: FileResults) => boolean): number[] =>
      [...this.results.keys()].filter((origin) => wanted(this.results[origin]));
    await this.runPass(
      1,
      pending(({ passes }) => passes === 0),
      signal,
    );
    const gravity = (origin: number): number => gravityOf(this.results[origin].outermost!);
    const slow = pending((results) => this.needsSlowPass(results)).sort(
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
    if (live && (live.report.verdict.provisional || !live.report.family)) this.showStopped(live);
    if (!live && this.isOneFile) {
      const [{ path: name, parent = null, file }] = this.files;
      this.update({
        live: { report: failedReport({ name, parent, size: file.size }, { code: 'stopped' }) },
      });
    }
    this.publish(false);
  }

  /** Runs again only the stages that these changes outdate. */
  redo(changes: Change[]): void {
    for (const results of this.results) {
      for (const change of changes) if (results.outdate(change)) results.passes = 0;
    }
    void this.run();
  }

  compareFamilies(withFamily: boolean): void {
    const change: Change = { stages: ['family'], affects: ({ lacksFamily }) => lacksFamily };
    for (const results of withFamily ? this.results : []) {
      if (results.outdate(change) && results.passes === 2) results.passes = 1;
    }
    this.update({ withFamily });
    void this.run();
  }

  private needsSlowPass({ passes, rows }: FileResults): boolean {
    if (passes !== 1) return false;
    const { withFamily } = this.state;
    return rows.some(
      ({ isUnfinished, lacksFamily }) => isUnfinished || (withFamily && lacksFamily),
    );
  }

  /**
   * A list's first pass leaves the packs for later, but not for the files inside, which would have
   * to be extracted again.
   */
  private skipsIn(pass: 1 | 2): Pick<ScanSettings, 'skips' | 'innerSkips'> {
    const innerSkips: Skips = pass === 2 && this.state.withFamily ? {} : { family: 'deferred' };
    if (this.isOneFile) return { skips: {}, innerSkips };
    return { skips: pass === 1 ? { ...innerSkips, packs: 'deferred' } : innerSkips, innerSkips };
  }

  private async runPass(pass: 1 | 2, origins: number[], signal: AbortSignal): Promise<void> {
    const queue = origins.values();
    const work = async (): Promise<void> => {
      for (const origin of queue) if (!signal.aborted) await this.check(origin, pass, signal);
    };
    await Promise.all(Array.from({ length: POOL_SIZE }, work));
  }

  private async check(origin: number, pass: 1 | 2, signal: AbortSignal): Promise<void> {
    const results = this.results[origin];
    const earlier = results.outermost?.isUnread ? undefined : results.outermost;
    let failed: FileRow | undefined;
    const live = this.isOneFile && pass === 1;
    // While a flagged file is checked again, provisional results must not hide the alarm.
    const keepsAlarm = earlier && !earlier.isUnfinished && isFlagged(earlier.level);
    if (live) this.update({ progress: {} });
    if (live && earlier && this.state.live) this.showResumed(this.state.live);
    const skips = this.skipsIn(pass);
    await scanFile(
      this.files[origin],
      { live, ...skips },
      {
        recall: results.recaller(skips.innerSkips),
        onOpened: (row) => results.save(row),
        onRow(row) {
          if (earlier && row.route.length === 0 && row.isUnread) failed = row;
          else results.add(row);
        },
        onUpdate: (analysis) => {
          const { provisional, level } = analysis.report.verdict;
          if (!keepsAlarm || !provisional || isFlagged(level)) this.showLive(analysis);
        },
        onProgress: (progress) => {
          if (live) this.update({ progress: { ...this.state.progress, ...progress } });
        },
      },
      signal,
    );
    const kept = earlier && failed && (await keptAfterFailure(earlier, failed));
    const report = kept && (await reportOf(kept));
    if (signal.aborted) return;
    results.passes = kept ? 2 : pass;
    if (kept) results.show(kept);
    if (report && this.isOneFile) this.update({ live: { report } });
  }

  /** A resumed scan does not draw the file again. */
  private showLive({ report, pictures }: Analysis): void {
    const { live } = this.state;
    const isResumed = !pictures && live?.pictures && report.file.sha256 !== undefined;
    this.update({
      live: isResumed
        ? { report: { ...report, texture: live.report.texture }, pictures: live.pictures }
        : { report, pictures },
    });
  }

  /** Keeps what the stopped file had shown, as a report that says it is unfinished. */
  private showStopped({ report, pictures }: Analysis): void {
    const { filesDone: done, files: total } = this.state.progress;
    const stopped = conclude({
      ...report,
      verdict: { ...report.verdict, provisional: false },
      gaps: report.verdict.provisional
        ? [{ code: 'stopped', done, total, failed: true }, ...report.gaps]
        : report.gaps,
      family: familyNotRun('The check was stopped.'),
    });
    this.results[0].show(toRow(stopped, []));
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
    for (const results of this.results) {
      for (const row of results.rows) rows.push(row);
      if (results.passes === 0) unchecked++;
      else if (this.needsSlowPass(results)) awaitingSlow++;
    }
    this.update({ rows, running, unchecked, awaitingSlow });
  }
}
