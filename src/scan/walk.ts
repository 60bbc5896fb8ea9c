// The one loop over a file and all the files inside it.
import { memorySource, type ByteSource } from '../bytes/byte-source.ts';
import type { Entry } from '../bytes/entry.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { MIB } from '../common/sizes.ts';
import { isChild } from '../formats/child.ts';
import type { Child, Context, Reading } from '../formats/format.ts';
import { identify } from '../formats/identify.ts';
import { failedReport, familyNotRun, type FilePlace } from '../report/failed-report.ts';
import { mergeIndicators } from '../report/indicators.ts';
import type { Family } from '../report/report.ts';
import { addChild, noContents, weighContents, type Contents } from '../verdict/contents.ts';
import { isAlarm } from '../verdict/decide.ts';
import { droppedFileAlarms } from '../verdict/dropped-files.ts';
import type { Finding, Gap } from '../verdict/finding.ts';
import { stubAlarms } from '../verdict/stub-score.ts';
import { Budget } from './budget.ts';
import type { Checks } from './checks.ts';
import type { Dossier, Examined } from './dossier.ts';
import { gapFor, gapForBug, examine, type Origin, type Watcher } from './examine.ts';

const SMALL_FILE_BYTES = 4 * MIB;

export interface Found extends Examined {
  /** The child's index at each level down; empty for the outermost file. */
  route: number[];
}

/** What the formats need from their host. */
export type Surroundings = Omit<Context, 'budget' | 'onlyChild'>;

/**
 * How far the outermost file is: through its own bytes, then through its children. Work on a file
 * inside gives an empty one, which only shows that the walk is alive.
 */
export interface Progress {
  bytesDone?: number;
  filesDone?: number;
  /** Where its format can tell. */
  files?: number;
}

export interface WalkOptions extends Surroundings {
  checks: Checks;
  /** For the files inside, where they are to get other checks than the outermost. */
  innerChecks?: Checks;
  /** Each file once it is finished, and so after the files inside it. */
  onFile(found: Found): void | Promise<void>;
  /** The outermost file's report as it grows. */
  onUpdate?(examined: Examined): void | Promise<void>;
  onProgress?(progress: Progress): void;
}

interface Visited extends Examined {
  contents: Contents;
}

/** Told of an alarm in a file that is not finished, with what is known of its contents so far. */
type OnAlarm = (dossier: Dossier, contents: Contents) => void | Promise<void>;

async function familyOf({ fields, images }: Dossier, { resemble }: Checks): Promise<Family> {
  if (!fields.pe || !images) {
    return familyNotRun('Only Windows programs are compared with malware families.');
  }
  return resemble(images).catch((error) => familyNotRun(messageOf(error)));
}

/** The stages make dozens of small reads, each of which costs as much as one large one. */
async function inMemoryIfSmall(source: ByteSource): Promise<ByteSource> {
  return source.size <= SMALL_FILE_BYTES ? memorySource(await source.read(0, source.size)) : source;
}

class Walk {
  private readonly context: Context;

  constructor(
    private readonly options: WalkOptions,
    outermostBytes: number,
  ) {
    this.context = { ...options, budget: new Budget(outermostBytes) };
  }

  /** A file that cannot be read gets a report that says so, and never stops the others. */
  async finish(
    place: FilePlace,
    route: number[],
    visit: () => Promise<Visited | Gap>,
  ): Promise<Visited> {
    const result = await visit().catch((error) =>
      error instanceof InputError ? error.message : gapForBug(error),
    );
    const isVisited = typeof result !== 'string' && 'report' in result;
    const visited: Visited = isVisited
      ? result
      : { report: failedReport(place, result), contents: noContents() };
    await this.options.onFile({ report: visited.report, images: visited.images, route });
    return visited;
  }

  async visit(
    place: FilePlace,
    source: ByteSource,
    route: number[],
    origin?: Origin,
    tellHolder?: OnAlarm,
  ): Promise<Visited> {
    const { checks: outerChecks, innerChecks = outerChecks, onUpdate, onProgress } = this.options;
    const checks = route.length === 0 ? outerChecks : innerChecks;
    const watcher: Watcher =
      route.length === 0
        ? { onStage: onUpdate && ((it) => onUpdate(it.examined())), onProgress }
        : { onProgress: () => onProgress?.({}) };
    const onAlarm = tellHolder ?? watcher.onStage;
    const { dossier, reading } = await examine(
      place,
      await inMemoryIfSmall(source),
      checks,
      this.context,
      watcher,
      origin,
    );
    if (dossier.findings.some(isAlarm)) await tellHolder?.(dossier, noContents());
    const contents = await this.visitParts(dossier, reading, route, watcher, onAlarm);
    dossier.record('contents', weighContents(contents, dossier.findings));
    if (origin?.isAttachment && contents.unknown > 0 && contents.active === 0) {
      dossier.record('attachment', { gaps: [{ code: 'unknown-attachment' }] });
    }
    dossier.record('stub', { findings: stubAlarms(dossier.findings, dossier.gaps, contents) });
    dossier.record('dropped', { findings: droppedFileAlarms(dossier.findings, contents) });
    dossier.update({ verdict: { provisional: false } });
    await watcher.onStage?.(dossier);
    // Last, because it is slow and has no say in the verdict.
    dossier.update({ family: await familyOf(dossier, checks) });
    return { ...dossier.examined(), contents };
  }

  private async visitParts(
    dossier: Dossier,
    { parts = [], childCount: files }: Reading,
    route: number[],
    watcher: Watcher,
    onAlarm?: OnAlarm,
  ): Promise<Contents> {
    const contents = noContents();
    // An alarm at any depth is shown at once, and so is kept if the check is stopped.
    const announce = async (soFar: Contents): Promise<void> => {
      dossier.record('contents', weighContents(soFar, dossier.findings));
      await onAlarm?.(dossier, soFar);
    };
    const onAlarmInside: OnAlarm = (inner, below) => {
      const soFar = structuredClone(contents);
      addChild(soFar, inner.examined().report, below);
      return announce(soFar);
    };
    const [findings, gaps]: [Finding[], Gap[]] = [[], []];
    let index = 0;
    try {
      for await (const part of parts) {
        if (!isChild(part)) {
          if ('severity' in part) findings.push(part);
          else gaps.push(part);
          continue;
        }
        const refusal = this.context.budget.admitFile(route.length + 1);
        if (refusal) {
          gaps.push(refusal);
          break;
        }
        watcher.onProgress?.({ filesDone: index, files });
        const flaggedBefore = contents.flagged;
        const child = await this.visitChild(
          part,
          dossier.fields.file.name,
          [...route, index++],
          onAlarm && onAlarmInside,
        );
        addChild(contents, child.report, child.contents);
        dossier.update({ indicators: mergeIndicators(dossier.fields.indicators, child.report) });
        if (contents.flagged > flaggedBefore && onAlarm) await announce(contents);
      }
    } catch (error) {
      gaps.push(gapFor(error));
    }
    dossier.record('parts', { findings, gaps });
    return contents;
  }

  private visitChild(
    { name, size, open, ...origin }: Child,
    parent: string,
    route: number[],
    onAlarm?: OnAlarm,
  ): Promise<Visited> {
    const place = { name: `${parent}/${name}`, parent, size };
    return this.finish(place, route, async () => {
      const source = await open().catch(gapFor);
      if ('code' in source) return source;
      const refusal = this.context.budget.admitScan(source.size);
      return refusal ?? this.visit({ ...place, size: source.size }, source, route, origin, onAlarm);
    });
  }
}

/** Examines a file and all that it holds, and returns the outermost file's report. */
export async function walk({ path, size, open }: Entry, options: WalkOptions): Promise<Examined> {
  const place = { name: path, parent: null, size };
  const tree = new Walk(options, size);
  return tree.finish(place, [], () => open((source) => tree.visit(place, source, [])));
}

/** Finds again the file that the walk met at `route`. */
export async function withChild<T>(
  outermost: { name: string; source: ByteSource },
  route: number[],
  surroundings: Surroundings,
  use: (source: ByteSource) => Promise<T>,
): Promise<T> {
  const budget = new Budget(outermost.source.size);
  async function descend(
    name: string,
    source: ByteSource,
    [wanted, ...rest]: number[],
    known?: Child['format'],
  ): Promise<T> {
    if (wanted === undefined) return use(source);
    const { file, format } = await identify(name, source, known);
    const { parts = [] } = await format.read(file, { ...surroundings, budget, onlyChild: wanted });
    let index = 0;
    for await (const part of parts) {
      if (!isChild(part) || index++ < wanted) continue;
      const child = await part.open();
      if ('code' in child) break;
      return await descend(`${name}/${part.name}`, child, rest, part.format);
    }
    throw new InputError('That file could not be unpacked again.');
  }
  return descend(outermost.name, outermost.source, route);
}
