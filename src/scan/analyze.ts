import type { ByteSource } from '../bytes/byte-source.ts';
import { disguiseOf } from '../checks/disguise.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { gatherEvidence } from '../formats/pe/evidence/gather.ts';
import { failedReport, familyNotRun, otherSignature } from '../report/failed-report.ts';
import { extractFeatures, type Features } from '../features/extract.ts';
import type { Pictures } from '../features/picture.ts';
import { firstLook, type Judge } from './first-look.ts';
import { formatSize } from '../common/format.ts';
import type { Headers } from '../formats/pe/headers.ts';
import { parsePe, type Pe } from '../formats/pe/parse.ts';
import {
  REPORT_VERSION,
  type Family,
  type FamilyInput,
  type Opinion,
  type Report,
  type RuleMatch,
  type Skipped,
} from '../report/report.ts';
import { MAX_SCANNED_BYTES } from '../checks/rules/limits.ts';
import { beginSignatureCheck } from '../authenticode/check.ts';
import { qualify } from '../verdict/verdict.ts';

/** The models, wherever they run. A rejection's message is shown as the reason. */
export interface Models {
  judge: Judge;
  resemble(input: FamilyInput): Promise<Family>;
  /** These two are the user's own, and absent by default. */
  secondOpinion?(headers: Headers): Promise<Opinion>;
  matchRules?(bytes: Uint8Array): Promise<RuleMatch[]>;
}

export interface Analysis {
  report: Report;
  pictures?: Pictures;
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

function skipped(error: unknown): Skipped {
  return { skipped: messageOf(error) };
}

async function ruleResults(source: ByteSource, { matchRules }: Models): Promise<Report['rules']> {
  if (!matchRules) return undefined;
  if (source.size > MAX_SCANNED_BYTES) {
    return { skipped: `Rules run only on files of up to ${formatSize(MAX_SCANNED_BYTES)}.` };
  }
  return matchRules(await source.read(0, source.size)).then((matches) => ({ matches }), skipped);
}

async function* steps(
  name: string,
  source: ByteSource,
  models: Models,
  onProgress?: (bytesDone: number) => void,
): AsyncGenerator<Analysis> {
  const { layout, type, verdict } = await firstLook(name, source, models.judge);
  const file = { name, size: source.size, type };
  let report: Report = {
    version: REPORT_VERSION,
    file,
    verdict,
    disguise: disguiseOf(name, layout !== null),
  };
  yield { report };

  const pe = layout && (await parsePe(source, layout));
  report = { ...report, pe, evidence: pe && (await gatherEvidence(source, pe)) };
  yield { report };

  const check = layout && (await beginSignatureCheck(source, layout));
  const features = await extractFeatures(source, {
    ranges: pe?.sections.map(({ offset, rawSize }) => ({ offset, size: rawSize })),
    onChunk(chunk, bytesDone) {
      check?.update(chunk);
      onProgress?.(bytesDone);
    },
  });
  const { pictures, texture } = features;
  report = {
    ...withFeatures(report, pe, features),
    signature: (await check?.finish()) ?? otherSignature(type),
  };
  report.verdict = qualify(report);
  yield { report, pictures };

  const rules = await ruleResults(source, models);
  const opinion = layout ? await models.secondOpinion?.(layout).catch(skipped) : undefined;
  report = { ...report, rules, opinion, verdict: qualify({ ...report, rules }) };
  if (rules ?? opinion) yield { report, pictures };

  const family = pe
    ? await models.resemble({ pictures, texture }).catch((error) => familyNotRun(messageOf(error)))
    : familyNotRun('Only Windows programs are compared with malware families.');
  yield { report: { ...report, family }, pictures };
}

/** Yields a growing report, the verdict first. The last one, and only that, has `family`. */
export async function* analyze(...args: Parameters<typeof steps>): AsyncGenerator<Analysis> {
  try {
    yield* steps(...args);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [name, { size }] = args;
    yield { report: failedReport(name, size, error.message) };
  }
}
