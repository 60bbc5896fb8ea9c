import type { ByteSource } from './byte-source.ts';
import { InputError, messageOf } from './errors.ts';
import { failedReport, familyNotRun } from './failed-report.ts';
import { extractFeatures, type Features } from './features/extract.ts';
import type { Pictures } from './features/picture.ts';
import { describeOther, describePe } from './file-type.ts';
import { headerVector, type HeaderVector } from './pe/header-vector.ts';
import { untrainedTarget } from './pe/kind.ts';
import { parseLayout, parsePe, type Pe, type PeLayout } from './pe/parse.ts';
import { DamageError } from './pe/reader.ts';
import {
  REPORT_VERSION,
  type Detection,
  type Family,
  type FamilyInput,
  type Report,
  type Verdict,
} from './report.ts';
import { examineScope } from './scope/scope.ts';
import { brokenHeaderVerdict, decide, noDetectorVerdict, otherFileVerdict } from './verdict.ts';

/** The models, wherever they run. A rejection's message is shown as the reason. */
export interface Models {
  judge(header: HeaderVector): Promise<Detection>;
  resemble(input: FamilyInput): Promise<Family>;
}

export interface Analysis {
  report: Report;
  pictures?: Pictures;
}

async function judgePe(source: ByteSource, layout: PeLayout, models: Models): Promise<Verdict> {
  const header = headerVector(layout);
  const [scope, detection] = await Promise.all([
    examineScope(source, layout),
    models.judge(header).catch(messageOf),
  ]);
  if (typeof detection === 'string') return noDetectorVerdict(detection);
  const { missingBytes } = layout;
  return decide(detection, { ...scope, missingBytes, untrainedTarget: untrainedTarget(header) });
}

/** The verdict, from a few small reads whatever the file's size. */
async function firstLook(
  source: ByteSource,
  models: Models,
): Promise<{ layout: PeLayout | null; type: string; verdict: Verdict }> {
  let layout: PeLayout | null;
  try {
    layout = await parseLayout(source);
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    const verdict = brokenHeaderVerdict(error.message);
    return { layout: null, type: 'Damaged program', verdict };
  }
  if (layout) {
    return { layout, type: describePe(layout), verdict: await judgePe(source, layout, models) };
  }
  const type = await describeOther(source);
  return { layout, type, verdict: otherFileVerdict(type, source.size) };
}

function withFeatures(report: Report, pe: Pe | null, features: Features): Report {
  const { digests, entropy, texture, rangeEntropies } = features;
  return {
    ...report,
    file: { ...report.file, ...digests },
    pe: pe && {
      ...pe,
      sections: pe.sections.map((section, i) => ({ ...section, entropy: rangeEntropies[i] })),
    },
    entropy,
    texture,
  };
}

/** Yields a growing report, the verdict first. The last one, and only that, has `family`. */
export async function* analyze(
  name: string,
  source: ByteSource,
  models: Models,
  onProgress?: (bytesDone: number) => void,
): AsyncGenerator<Analysis> {
  try {
    const { layout, type, verdict } = await firstLook(source, models);
    const first: Report = {
      version: REPORT_VERSION,
      file: { name, size: source.size, type },
      verdict,
    };
    yield { report: first };

    const pe = layout && (await parsePe(source, layout));
    yield { report: { ...first, pe } };

    const ranges = pe?.sections.map(({ offset, rawSize }) => ({ offset, size: rawSize }));
    const features = await extractFeatures(source, { ranges, onProgress });
    const { pictures, texture } = features;
    const report = withFeatures(first, pe, features);
    yield { report, pictures };

    const family = pe
      ? await models
          .resemble({ pictures, texture })
          .catch((error) => familyNotRun(messageOf(error)))
      : familyNotRun('Only Windows programs are compared with malware families.');
    yield { report: { ...report, family }, pictures };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { report: failedReport(name, source.size, error.message) };
  }
}
