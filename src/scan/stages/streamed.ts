// The stages that need every byte of a file.
import { beginSignatureCheck } from '../../authenticode/check.ts';
import { beginBehaviourScan } from '../../checks/behaviours/scan.ts';
import { checkCertificates } from '../../checks/certificates/abused.ts';
import { weighSignature } from '../../checks/signature.ts';
import { messageOf } from '../../common/errors.ts';
import { beginFeatures } from '../../features/extract.ts';
import { beginHashes } from '../../features/hashes.ts';
import { beginContentFeatures } from '../../features/whole-file/document.ts';
import { beginWholeFileFeatures } from '../../features/whole-file/extract.ts';
import { signatureNotRead } from '../../report/failed-report.ts';
import { isScoredByContent } from '../../models/whole-file/model.ts';
import { PLAIN_PDF_SCORES, CONTENT_SCORES } from '../../verdict/policy.ts';
import type { ModelEvidence } from '../../verdict/scores.ts';
import { wordSignature } from '../../verdict/wording/signatures.ts';
import { SIGNATURE_NOT_READ } from '../../verdict/wording/stages.ts';
import type { Stage } from '../stage.ts';
import { isProgram, modelsResult } from './first-look.ts';

/** These formats can be signed, so one without a signature that was read is not called unsigned. */
const SIGNED_IN_OTHER_WAYS = [
  'msi',
  'msix',
  'cab',
  'apk',
  'jar',
  'crx',
  'extension',
  'vsix',
  'rpm',
];

export const hashesStage: Stage = {
  isStreamed: true,
  async begin({ file: { source } }, { checks }) {
    const hashes = await beginHashes(source, checks);
    return {
      update: (chunk) => hashes.update(chunk),
      finish: async () => ({ fields: { file: await hashes.finish() } }),
    };
  },
};

export const statisticsStage: Stage = {
  isStreamed: true,
  begin({ file, record }) {
    const { pe } = record.fields;
    const ranges = pe?.sections.map(({ offset, rawSize }) => ({ offset, size: rawSize }));
    const extraction = beginFeatures(file.source.size, ranges);
    return {
      update: (chunk) => extraction.update(chunk),
      finish() {
        const features = extraction.finish();
        record.images = features;
        const { entropy, rangeEntropies } = features;
        const sections = pe?.sections.map((one, i) => ({ ...one, entropy: rangeEntropies[i] }));
        return { fields: { entropy, pe: pe && sections ? { ...pe, sections } : null } };
      },
    };
  },
};

export const signatureStage: Stage = {
  isStreamed: true,
  async begin({ file, record, reading }, { checks }) {
    const signing = file.outline && (await beginSignatureCheck(file.source, file.outline.layout));
    return {
      update: (chunk) => signing?.update(chunk),
      async finish() {
        const asSigned = (await signing?.finish()) ?? reading?.signature;
        const listed = await checkCertificates(asSigned, checks.findAbusedCertificate);
        const { signature, findings = [], gaps = [] } = listed;
        if (!signature) {
          const maybeSigned = SIGNED_IN_OTHER_WAYS.includes(record.fields.file.format);
          const unread = signatureNotRead(maybeSigned ? 'unchecked' : 'none', SIGNATURE_NOT_READ);
          return { fields: { signature: unread } };
        }
        const isForMac = ['macho', 'pkg'].includes(record.fields.file.format);
        const weighed = weighSignature(signature, isForMac);
        return {
          findings: [...findings, ...weighed.findings],
          gaps: [...gaps, ...weighed.gaps],
          fields: { signature: wordSignature(signature) },
        };
      },
    };
  },
};

export const behavioursStage: Stage = {
  isStreamed: true,
  begin({ record, reading }) {
    const search = beginBehaviourScan({ ...reading, role: record.fields.file.role });
    return {
      update: (chunk, offset) =>
        search.update(reading?.searched?.subarray(offset, offset + chunk.length) ?? chunk),
      finish() {
        const { findings, indicators } = search.finish();
        return { findings, fields: { indicators } };
      },
    };
  },
};

/** It weighs both models, and so takes the place of what the header stage said. */
export const modelsStage: Stage = {
  appliesTo: isProgram,
  isStreamed: true,
  async begin({ file: { source, outline }, record, header, reading }, { checks, formats }) {
    const { pe, evidence } = reading!;
    const model = pe && (await checks.wholeFileModel().catch(messageOf));
    const features = pe && typeof model === 'object' && (await beginWholeFileFeatures(source, pe));
    return {
      update: (chunk) => features && features.update(chunk),
      async finish() {
        const wholeFile =
          typeof model === 'object' && features ? model.judge(await features.finish()) : model;
        const result = modelsResult({
          ...outline!,
          header: header!,
          evidence,
          signature: record.fields.signature,
          found: [...record.findings, ...record.gaps],
          isMailed: formats.mail !== undefined,
          wholeFile: wholeFile as ModelEvidence['wholeFile'],
        });
        record.put('header', {});
        return result;
      },
    };
  },
};

/** For PDFs and ELF files, whose models need only the bytes. */
export const contentModelStage: Stage = {
  appliesTo: ({ record }) => isScoredByContent(record.fields.file.format),
  isStreamed: true,
  async begin({ file, record, reading }, { checks }) {
    const format = record.fields.file.format as keyof typeof CONTENT_SCORES;
    const scoreOf = await checks.contentModel(format);
    // A PDF's structure has been read, but nothing else can clear an ELF file.
    if (!scoreOf)
      return {
        finish: () =>
          format === 'elf' ? { findings: [{ code: 'no-model', isMissing: true }] } : {},
      };
    const features = beginContentFeatures(file.head);
    return {
      update: features.update,
      finish() {
        const wholeFileScore = scoreOf(features.finish());
        const isPlain =
          !reading?.facts?.links &&
          reading?.findings?.every(({ code }) => code === 'document-plain');
        const rows = format === 'pdf' && isPlain ? PLAIN_PDF_SCORES : CONTENT_SCORES[format];
        const code = rows.find(({ from }) => wholeFileScore >= from)?.code;
        return { findings: code && [{ code }], fields: { verdict: { wholeFileScore } } };
      },
    };
  },
};
