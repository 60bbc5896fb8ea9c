// The results for one input file and the files inside it, and which stages are still to run.
import type { ScannedRow } from '../../../workers/extract.ts';
import { reportOf, type FileRow } from '../../report/row.ts';
import type { Skips } from '../../scan/examine.ts';
import type { RecordState, SavedRecord } from '../../scan/record.ts';
import { hasVote, isRepeatable, type StageId } from '../../scan/stage-ids.ts';
import type { ListedRow } from './listed-row.ts';

interface Saved extends Pick<FileRow, 'route' | 'deflatedReport'> {
  state: RecordState;
}

const keyOf = (route: number[]): string => String(route);
const containersOf = (route: number[]): number[][] =>
  route.map((_, depth) => route.slice(0, depth));

/** Each file comes after those inside it. */
function insideFirst({ route: a }: FileRow, { route: b }: FileRow): number {
  const depth = a.findIndex((index, at) => index !== b[at]);
  return depth < 0 || depth === b.length ? b.length - a.length : a[depth] - b[depth];
}

export class FileResults {
  /** How many passes are finished. Pass 1 runs the quick checks, and pass 2 the slow ones. */
  passes: 0 | 1 | 2 = 0;
  private shown = new Map<string, ListedRow>();
  private readonly saved = new Map<string, Saved>();

  constructor(private readonly origin: number) {}

  /** A row is kept until a later run replaces it. */
  get rows(): ListedRow[] {
    const inside = [...this.shown.values()].filter(({ route }) => route.length > 0);
    return this.outermost ? [...inside, this.outermost] : inside;
  }

  get outermost(): ListedRow | undefined {
    return this.shown.get(keyOf([]));
  }

  show(row: FileRow, isUnfinished = false): void {
    this.shown.set(keyOf(row.route), { ...row, origin: this.origin, isUnfinished });
  }

  save({ route, deflatedReport, state }: ScannedRow): void {
    if (state) this.saved.set(keyOf(route), { route, deflatedReport, state });
    else this.saved.delete(keyOf(route));
  }

  add(scanned: ScannedRow): void {
    const { state, ...row } = scanned;
    this.save(scanned);
    this.show(row, state?.missing.some(hasVote));
    if (row.route.length > 0) return;
    // A file inside that is still unfinished now was not found again.
    const current = this.rows.filter(
      ({ route, isUnfinished }) => route.length === 0 || !isUnfinished,
    );
    this.shown = new Map(current.sort(insideFirst).map((one) => [keyOf(one.route), one]));
  }

  /** Marks these stages to be run again on the affected rows. Returns whether there are any. */
  outdate({ stages, affects }: Change): boolean {
    const affected = this.rows.filter(affects);
    const startsAgain = !stages.every(isRepeatable);
    const restarted = new Set(startsAgain ? affected.map(({ route }) => keyOf(route)) : []);
    const isRestarted = (route: number[]): boolean =>
      [route, ...containersOf(route)].some((one) => restarted.has(keyOf(one)));
    // A container that is still being checked has no row yet, but may be affected too.
    const unlisted = [...this.saved.values()].filter(({ route }) => !this.shown.has(keyOf(route)));
    const inside = this.rows.filter(({ route }) => isRestarted(route));
    for (const { route } of [...affected, ...unlisted, ...inside]) {
      this.markMissing(route, stages);
      if (!stages.some(hasVote)) continue;
      for (const container of containersOf(route)) this.markMissing(container, ['contents']);
    }
    return affected.length + unlisted.length > 0;
  }

  /** For a scan, which also goes into a finished container if a file in it has stages to run. */
  recaller(innerSkips: Skips): (route: number[]) => Promise<SavedRecord | undefined> {
    const withWorkInside = new Set(
      [...this.saved.values()]
        .filter(({ state }) => state.missing.some((stage) => !innerSkips[stage]))
        .flatMap(({ route }) => containersOf(route).map(keyOf)),
    );
    return async (route) => {
      const saved = this.saved.get(keyOf(route));
      if (!saved) return undefined;
      const missing = [...saved.state.missing];
      if (withWorkInside.has(keyOf(route))) missing.push('contents');
      return { report: await reportOf(saved), state: { ...saved.state, missing } };
    };
  }

  private markMissing(route: number[], stages: readonly StageId[]): void {
    const key = keyOf(route);
    const [saved, row] = [this.saved.get(key), this.shown.get(key)];
    if (saved)
      saved.state = { ...saved.state, missing: [...new Set([...saved.state.missing, ...stages])] };
    if (row && !row.isUnfinished && stages.some(hasVote)) this.show(row, true);
  }
}

/** A change that makes results out of date: new rules, another model or a password. */
export interface Change {
  stages: readonly StageId[];
  affects(row: FileRow): boolean;
}
