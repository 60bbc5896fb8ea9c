import type { ByteSource } from '../bytes/byte-source.ts';
import { messageOf } from '../common/errors.ts';
import { describeOther, describePe, TEXT_TYPE } from '../formats/identify.ts';
import { headerVector, type HeaderVector } from '../features/header-vector.ts';
import { untrainedTarget } from '../formats/pe/kind.ts';
import { parseLayout, type PeLayout } from '../formats/pe/parse.ts';
import { DamageError } from '../bytes/reader.ts';
import type { Detection, Verdict } from '../report/report.ts';
import { endsBlank } from '../formats/pe/stubs/blank.ts';
import { examineScope } from '../formats/pe/stubs/scope.ts';
import {
  brokenHeaderVerdict,
  decide,
  noDetectorVerdict,
  otherFileVerdict,
} from '../verdict/verdict.ts';

export type Judge = (header: HeaderVector) => Promise<Detection>;

async function judgePe(source: ByteSource, layout: PeLayout, judge: Judge): Promise<Verdict> {
  const header = headerVector(layout);
  const [scope, blank, detection] = await Promise.all([
    examineScope(source, layout),
    endsBlank(source, layout),
    judge(header).catch(messageOf),
  ]);
  if (typeof detection === 'string') return noDetectorVerdict(detection);
  const { missingBytes } = layout;
  return decide(detection, {
    ...scope,
    missingBytes,
    endsBlank: blank,
    untrainedTarget: untrainedTarget(header),
  });
}

/** The verdict, from a few small reads whatever the file's size. */
export async function firstLook(
  name: string,
  source: ByteSource,
  judge: Judge,
): Promise<{ layout: PeLayout | null; type: string; verdict: Verdict }> {
  const parsed = await parseLayout(source).catch((error) => {
    if (error instanceof DamageError) return error;
    throw error;
  });
  if (parsed && !(parsed instanceof DamageError)) {
    return {
      layout: parsed,
      type: describePe(parsed),
      verdict: await judgePe(source, parsed, judge),
    };
  }
  const type = await describeOther(source, name);
  // A text that happens to start with "MZ" is no damaged program.
  if (parsed && type !== TEXT_TYPE) {
    return { layout: null, type: 'Damaged program', verdict: brokenHeaderVerdict(parsed.message) };
  }
  return { layout: null, type, verdict: otherFileVerdict({ name, type, size: source.size }) };
}
