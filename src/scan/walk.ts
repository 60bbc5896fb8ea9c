// The one loop over a file and all the files inside it.
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Entry } from '../bytes/entry.ts';
import { KeptSource } from '../bytes/kept-source.ts';
import { InputError } from '../common/errors.ts';
import { isChild, contextOf } from '../formats/child.ts';
import type { Finding, Gap } from '../formats/finding.ts';
import type { Child, Context, Reading } from '../formats/format.ts';
import { identify } from '../formats/identify.ts';
import { failedReport, type FilePlace } from '../report/failed-report.ts';
import { mergeIndicators } from '../report/indicators.ts';
import type { Report } from '../report/report.ts';
import { addChild, noContents, weighContents, type Contents } from '../verdict/contents.ts';
import { isAlarm, isGap } from '../verdict/decide.ts';
import type { Examined } from './analysis.ts';
import { ScanBudget } from './budget.ts';
import type { Checks } from './checks.ts';
import { hasStagesToRun, runStages, type Skips } from './examine.ts';
import { gapFor, gapForBug } from './faults.ts';
import { MailContents } from './mail-contents.ts';
import { CompressedPackage, PackageContents } from './package-contents.ts';
import type { Collector } from './collector.ts';
import { isCompressedStream } from '../formats/archive/kinds.ts';
import { ScanRecord, type RecordState, type SavedRecord, type StageResult } from './record.ts';
import { isRepeatable } from './stage-ids.ts';
import type { ScannedFile } from './stage.ts';

/** What the formats need from their host. */
export type Surroundings = Omit<
  Context,
  'budget' | 'onlyChild' | 'mail' | 'isBody' | 'wantsPreview'
>;

/** A file of the tree, with what is needed to go on with it later. */
export interface FoundFile extends Examined {
  /** The child's index at each level down; empty for the outermost file. */
  route: number[];
  /** Absent if the file could not be read. */
  state?: RecordState;
}

/**
 * How far the outermost file is: through its own bytes, then through the files inside it, at every
 * depth. An empty one only shows that the walk is alive.
 */
export interface Progress {
  bytesDone?: number;
  filesDone?: number;
  /** The files that are known so far. It grows as further containers are opened. */
  files?: number;
}

export interface WalkOptions extends Surroundings {
  checks: Checks;
  skips?: Skips;
  /** For the files inside, where they differ from the outermost. */
  innerSkips?: Skips;
  /** What an earlier walk found of a file. Only the stages that it lacks are run. */
  recall?(route: number[]): Promise<SavedRecord | undefined>;
  /** Each file whose stages have run, and so after the files inside it. */
  onFile(found: FoundFile): void | Promise<void>;
  /** Each file inside, with its finished report, while its bytes can still be read. */
  withBytes?(report: Report, source: ByteSource): Promise<void>;
  /** A container whose own checks are done, just before the first file inside it. */
  onOpened?(found: FoundFile): void | Promise<void>;
  /** The outermost file's report as it grows. */
  onUpdate?(examined: Examined): void | Promise<void>;
  onProgress?(progress: Progress): void;
}

/** A file that is about to be visited. */
interface Visit extends Pick<Child, 'format' | 'isAttachment'> {
  place: FilePlace;
  route: number[];
  context: Context;
  /** Its container was resumed, so an earlier result for the same route is of the same file. */
  mayRecall: boolean;
  /** Told of an alarm in the file before it is finished, so that a stop does not lose the alarm. */
  onAlarm?(record: ScanRecord): void | Promise<void>;
}

interface Visited extends Examined {
  contents: Contents;
}

type Opener = (use: (source: ByteSource) => Promise<ScanRecord>) => Promise<ScanRecord | Gap>;

function collectorFor({ identity, file }: ScannedFile, reading: Reading): Collector | undefined {
  if ((reading.identity ?? identity).role === 'mail') return new MailContents(reading);
  if (reading.package) return new PackageContents(reading.package, file.name);
  return isCompressedStream(identity.format) ? new CompressedPackage() : undefined;
}

class Walk {
  readonly budget: ScanBudget;
  private filesDone = 0;
  private filesKnown = 0;

  constructor(
    private readonly options: WalkOptions,
    outermostBytes: number,
  ) {
    this.budget = new ScanBudget(outermostBytes);
  }

  /** A file that cannot be read gets a report that says so, and never stops the others. */
  async visit(visit: Visit, open: Opener): Promise<Visited> {
    const { place, route } = visit;
    const recalled = visit.mayRecall ? await this.options.recall?.(route) : undefined;
    const saved = recalled?.state.missing.every(isRepeatable) ? recalled : undefined;
    if (saved && !hasStagesToRun(saved.state.missing, this.skipsAt(route))) {
      const record = new ScanRecord(saved.report, saved.state);
      this.countSkipped(record.contents);
      return { ...record.examined(), contents: record.contents };
    }
    const result = await open((source) => this.examine(visit, source, saved)).catch((error) =>
      error instanceof InputError ? error.message : gapForBug(error),
    );
    const record = result instanceof ScanRecord ? result : undefined;
    const examined = record?.examined() ?? { report: failedReport(place, result as Gap | string) };
    await this.options.onFile({ ...examined, route, state: record?.state });
    return { ...examined, contents: record?.contents ?? noContents() };
  }

  private skipsAt(route: number[]): Skips {
    const { skips = {}, innerSkips = skips } = this.options;
    return route.length === 0 ? skips : innerSkips;
  }

  private countSkipped({ counts }: Contents): void {
    this.filesDone += counts.files;
    this.filesKnown += counts.files;
  }

  private async examine(visit: Visit, given: ByteSource, saved?: SavedRecord): Promise<ScanRecord> {
    const { checks, onUpdate, onProgress } = this.options;
    const { place, route, format, isAttachment, context } = visit;
    const isOutermost = route.length === 0;
    const source = new KeptSource(given);
    if (source.isSmall) await source.keep();
    const identified = await identify(place.name, source, format);
    const record = saved
      ? new ScanRecord(saved.report, saved.state)
      : new ScanRecord({
          file: {
            ...place,
            size: source.size,
            ...identified.identity,
            ...(context.isBody && { isBody: true }),
          },
          indicators: [],
        });
    const scanned = { ...identified, record, isAttachment };
    const visitContents = (): Promise<StageResult> =>
      this.visitContents(scanned, { ...visit, mayRecall: saved !== undefined });
    await runStages(scanned, { checks, formats: context, visitContents }, this.skipsAt(route), {
      async onMilestone(provisional) {
        if (isOutermost) await onUpdate?.(record.examined(provisional));
        // The first answer has been given, so now the whole file can be fetched.
        if (!saved) await source.keep();
      },
      onBytes: (bytesDone) => onProgress?.(isOutermost ? { bytesDone } : {}),
    });
    if (!isOutermost) await this.options.withBytes?.(record.examined().report, source);
    return record;
  }

  /** Passes an alarm in an unfinished file on to its container, or shows it. */
  private async announce({ record }: ScannedFile, { route, onAlarm }: Visit): Promise<void> {
    if (route.length === 0) await this.options.onUpdate?.(record.examined(true));
    else await onAlarm?.(record);
  }

  private async visitContents(scanned: ScannedFile, visit: Visit): Promise<StageResult> {
    const { file, format, record, isAttachment } = scanned;
    const { onUpdate, onOpened, onProgress } = this.options;
    const contents = (record.contents = noContents());
    const [findings, gaps]: [Finding[], Gap[]] = [[], []];
    let indicators = record.fields.indicators.filter((indicator) => !indicator.file);
    record.put('contents', { fields: { indicators } });
    const own = record.findings;
    let collector: Collector | undefined;

    const resultOf = (soFar: Contents): StageResult => {
      const weighed = weighContents(soFar, [...own, ...findings], isAttachment);
      const { findings: taken = [], facts, file } = collector?.collected(soFar.counts) ?? {};
      return {
        findings: [...findings, ...taken, ...weighed.findings],
        gaps: [...gaps, ...weighed.gaps],
        fields: { indicators, file, ...(facts && { facts: { ...record.fields.facts, ...facts } }) },
      };
    };
    const announce = (soFar: Contents): Promise<void> => {
      record.contents = soFar;
      record.put('contents', resultOf(soFar));
      return this.announce(scanned, visit);
    };
    const onAlarm = (inner: ScanRecord): Promise<void> => {
      const soFar = structuredClone(contents);
      addChild(soFar, inner.examined(true).report, inner.contents);
      return announce(soFar);
    };

    let [index, counted, expected] = [0, 0, 0];
    try {
      const reading = scanned.reading ?? (await format.read(file, visit.context));
      collector = collectorFor(scanned, reading);
      const { parts = [], childCount = 0 } = reading;
      expected = childCount;
      this.filesKnown += expected;
      for await (const part of parts) {
        if (!isChild(part)) {
          if (isGap(part)) gaps.push(part);
          else findings.push(part);
          continue;
        }
        const refusal = this.budget.admitFile(visit.route.length + 1);
        if (refusal) {
          gaps.push(refusal);
          break;
        }
        if (index === 0) {
          await onOpened?.({ ...record.examined(true), route: visit.route, state: record.state });
          if (onUpdate && own.some(isAlarm)) await announce(contents);
        }
        const isCounted = !part.isBody;
        if (isCounted && counted++ >= expected) this.filesKnown++;
        onProgress?.({ filesDone: this.filesDone, files: this.filesKnown });
        const flaggedBefore = contents.counts.flagged;
        const child = await this.visitChild(
          part,
          { ...visit, context: contextOf(part, visit.context, reading) },
          index++,
          onUpdate && onAlarm,
        );
        if (isCounted) this.filesDone++;
        addChild(contents, collector?.take(child.report) ?? child.report, child.contents);
        indicators = mergeIndicators(indicators, child.report);
        if (onUpdate && contents.counts.flagged > flaggedBefore) await announce(contents);
      }
    } catch (error) {
      gaps.push(gapFor(error));
    }
    this.filesKnown -= Math.max(0, expected - counted);
    record.contents = contents;
    return resultOf(contents);
  }

  private visitChild(
    { name, size, open, ...origin }: Child,
    { place: { name: parent }, route, mayRecall, context }: Visit,
    index: number,
    onAlarm: Visit['onAlarm'],
  ): Promise<Visited> {
    const place = { name: `${parent}/${name}`, parent, size };
    const visit = { ...origin, place, route: [...route, index], context, mayRecall, onAlarm };
    return this.visit(visit, async (use) => {
      const source = await open().catch(gapFor);
      if ('code' in source) return source;
      return this.budget.admitScan(source.size) ?? use(source);
    });
  }
}

/** Examines a file and all that it contains, and returns the outermost file's report. */
export function walk({ path, parent, size, open }: Entry, options: WalkOptions): Promise<Examined> {
  const place = { name: path, parent: parent ?? null, size };
  const walker = new Walk(options, size);
  const context = {
    passwords: options.passwords,
    unpacker: options.unpacker,
    budget: walker.budget,
  };
  return walker.visit({ place, route: [], context, mayRecall: true }, open);
}
