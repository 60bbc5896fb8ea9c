import { analyze, type Analysis, type Models } from './analyze.ts';
import type { ByteSource } from '../bytes/byte-source.ts';
import type { Entry } from '../bytes/entry.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { failedReport } from '../report/failed-report.ts';
import { MAX_DEPTH, ZIP_TYPE, ZipBudget } from '../formats/archive/limits.ts';
import { zipEntries } from '../formats/archive/zip.ts';

export interface Found extends Analysis {
  /** The index of the member at each level of archive; empty for the outermost file. */
  route: number[];
  /** An archive whose files follow, so that its own lack of a verdict does not matter. */
  unpacked: boolean;
}

export interface WalkOptions {
  models: Models;
  password?: string;
  onFile(found: Found): void | Promise<void>;
}

async function finalAnalysis(name: string, source: ByteSource, models: Models): Promise<Analysis> {
  let last!: Analysis;
  for await (const step of analyze(name, source, models)) last = step;
  return last;
}

async function membersOf(
  source: ByteSource,
  depth: number,
  password: string | undefined,
  budget: ZipBudget,
): Promise<Entry[]> {
  if (depth < MAX_DEPTH) return zipEntries(source, { password, budget });
  throw new InputError(`It was not unpacked: archives are opened only ${MAX_DEPTH} deep.`);
}

/** Analyses a file and, if it is a zip, every file inside it. A bad one never stops the rest. */
export async function walkEntry(entry: Entry, options: WalkOptions): Promise<void> {
  const { models, password, onFile } = options;
  const budget = new ZipBudget(entry.size);

  async function visit({ size, open }: Entry, name: string, route: number[]): Promise<void> {
    const fail = (path: string, error: unknown): void | Promise<void> =>
      onFile({ report: failedReport(path, size, messageOf(error)), route, unpacked: false });
    await open(async (source) => {
      const analysis = await finalAnalysis(name, source, models);
      const isZip = analysis.report.file.type === ZIP_TYPE;
      const members = isZip
        ? await membersOf(source, route.length, password, budget).catch(messageOf)
        : [];
      const opened = typeof members !== 'string';
      await onFile({ ...analysis, route, unpacked: opened && members.length > 0 });
      if (!opened) return fail(`${name}/`, members);
      for (const [index, member] of members.entries()) {
        await visit(member, `${name}/${member.path}`, [...route, index]);
      }
    }).catch((error) => fail(name, error));
  }
  await visit(entry, entry.path, []);
}

/** Unpacks again the file that `walkEntry` found at `route`. */
export async function readMember(
  source: ByteSource,
  route: number[],
  password?: string,
): Promise<Uint8Array> {
  if (route.length === 0) return source.read(0, source.size);
  const member = (await zipEntries(source, { password }))[route[0]];
  return member.open((inner) => readMember(inner, route.slice(1), password));
}
