// The stages of one file, from the first look to the rules. The walk sees to what it holds.
import { max } from 'd3-array';
import { beginSignatureCheck } from '../authenticode/check.ts';
import type { Signature } from '../authenticode/signature.ts';
import type { ByteSource } from '../bytes/byte-source.ts';
import { DamageError } from '../bytes/reader.ts';
import { checkCertificates } from '../checks/certificates/abused.ts';
import { beginBehaviourScan } from '../checks/behaviours/scan.ts';
import { checkName } from '../checks/name.ts';
import { isTrivial } from '../checks/models/trivial/trivial.ts';
import { checkLibrary } from '../checks/library/findings.ts';
import { weighModels, type ModelEvidence } from '../checks/models/weigh.ts';
import { checkRules } from '../checks/rules/findings.ts';
import { weighSignature } from '../checks/signature.ts';
import { beginWholeFileCheck } from '../checks/whole-file.ts';
import { InputError, messageOf } from '../common/errors.ts';
import { extractFeatures } from '../features/extract.ts';
import { hashesOf } from '../features/hashes.ts';
import { headerVector } from '../features/header-vector.ts';
import type { Child, Context, Identity, Reading, Specimen } from '../formats/format.ts';
import { identify, type Identified } from '../formats/identify.ts';
import {
  outlineProgram,
  readProgram,
  type Outline,
  type ProgramReading,
} from '../formats/pe/pe.ts';
import { signatureNotRead, type FilePlace } from '../report/failed-report.ts';
import type { Gap } from '../verdict/finding.ts';
import { describeDisguise } from '../verdict/wording/general.ts';
import type { Checks } from './checks.ts';
import { Dossier } from './dossier.ts';
import type { Progress } from './walk.ts';

const SIGNED_IN_OTHER_WAYS = ['msi', 'msix', 'cab', 'macho', 'apk', 'jar'];

export interface Watcher {
  /** Called after each stage. */
  onStage?(dossier: Dossier): void | Promise<void>;
  onProgress?(progress: Progress): void;
}

/** What a file's holder says of it. */
export type Origin = Pick<Child, 'format' | 'isAttachment'>;

interface Program extends Outline {
  header: ModelEvidence['header'];
}

/** A reader that breaks off leaves a gap, so that what was found before it still counts. */
export function gapFor(error: unknown): Gap {
  // The file itself has changed or gone, which voids all that was read of it.
  if (error instanceof InputError) throw error;
  return error instanceof DamageError
    ? { code: 'damaged', cause: `a part of it ${error.message}` }
    : gapForBug(error);
}

/** The error's own words mean nothing to a user, so only the JSON report has them. */
export function gapForBug(error: unknown): Gap {
  const cause = 'An unexpected error in Bytelens stopped this check.';
  return { code: 'unreadable', cause, detail: messageOf(error), failed: true };
}

function openDossier(place: FilePlace, identity: Identity): Dossier {
  const dossier = new Dossier({
    file: { ...place, ...identity },
    verdict: { provisional: true },
    indicators: [],
  });
  // The first alarm of a level leads, and a named family or certificate says more than a score.
  for (const check of ['name', 'rules', 'certificates']) dossier.record(check, {});
  return dossier;
}

function recordName(dossier: Dossier, opens?: string): void {
  const { file } = dossier.fields;
  const { disguise, ...evidence } = checkName(file.name, file, opens);
  dossier.record('name', evidence);
  dossier.update({ disguise: disguise && describeDisguise(disguise) });
}

function recordModels(dossier: Dossier, evidence: ModelEvidence): void {
  const { detection, ...weighed } = weighModels(evidence);
  const [score, wholeFileScore] = [evidence.header, evidence.wholeFile].map((answer) =>
    typeof answer === 'object' ? answer.score : null,
  );
  dossier.record('models', weighed);
  dossier.update({ verdict: { score, wholeFileScore, detection } });
}

/** From a few small reads, whatever the file's size. */
async function firstLook(file: Specimen, dossier: Dossier, checks: Checks): Promise<Program> {
  recordName(dossier);
  const outline = await outlineProgram(file);
  const header = await checks.judge(headerVector(outline.layout)).catch(messageOf);
  const { stub } = outline.scope;
  if (stub) {
    const role = stub.role === 'installer' ? 'installer' : 'program';
    dossier.update({ file: { ...dossier.fields.file, role, stub: stub.name } });
  }
  dossier.record('outline', outline);
  recordModels(dossier, { ...outline, header });
  return { ...outline, header };
}

async function readFormat(
  { file, format }: Identified,
  program: Program | null,
  dossier: Dossier,
  context: Context,
): Promise<Partial<ProgramReading>> {
  const reading: Partial<ProgramReading> = await (
    program ? readProgram(file, program, context) : format.read(file, context)
  ).catch((error) => ({ gaps: [gapFor(error)] }));
  const { identity, facts, indicators = [], pe = null, evidence = null } = reading;
  dossier.record('format', reading);
  dossier.update({
    file: { ...dossier.fields.file, ...identity },
    facts,
    indicators,
    pe,
    evidence,
  });
  recordName(dossier, reading.opens);
  return reading;
}

function unreadSignature({ format }: Identity): Signature {
  const status = SIGNED_IN_OTHER_WAYS.includes(format) ? 'unchecked' : 'none';
  return signatureNotRead(status, 'Signatures are not read in this kind of file.');
}

/** Everything that needs every byte shares this one pass, but for the hashes, which run beside it. */
async function readWhole(
  source: ByteSource,
  program: Program | null,
  reading: Partial<ProgramReading>,
  dossier: Dossier,
  checks: Checks,
  { onProgress }: Watcher,
): Promise<void> {
  const { pe, evidence, facts } = reading;
  const signing = program && (await beginSignatureCheck(source, program.layout));
  const judging = pe && (await beginWholeFileCheck(source, pe, checks));
  const behaviours = beginBehaviourScan({ ...reading, role: dossier.fields.file.role });
  const pass = extractFeatures(source, {
    ranges: pe?.sections.map(({ offset, rawSize }) => ({ offset, size: rawSize })),
    onChunk(chunk, bytesDone) {
      signing?.update(chunk);
      judging?.update(chunk);
      behaviours.update(reading.searched?.subarray(bytesDone - chunk.length, bytesDone) ?? chunk);
      onProgress?.({ bytesDone });
    },
  });
  const [features, hashes] = await Promise.all([pass, (checks.hashesOf ?? hashesOf)(source)]);
  const { entropy, rangeEntropies } = features;
  const { file } = dossier.fields;
  const asSigned = (await signing?.finish()) ?? reading.signature;
  const { signature, ...listed } = await checkCertificates(asSigned, checks);
  dossier.record('certificates', listed);
  const sections = pe?.sections.map((section, i) => ({ ...section, entropy: rangeEntropies[i] }));
  const { findings, indicators } = behaviours.finish();
  dossier.record('behaviours', { findings });
  dossier.images = features;
  dossier.update({
    file: { ...file, ...hashes },
    pe: pe && sections ? { ...pe, sections } : null,
    signature: signature ?? unreadSignature(file),
    indicators,
    entropy,
  });
  if (signature) dossier.record('signature', weighSignature(signature));
  const wholeFile = await judging?.finish();
  if (program) {
    const trivial = pe && (await isTrivial(source, pe, facts));
    recordModels(dossier, { ...program, evidence, signature, trivial, wholeFile });
  }
}

export async function examine(
  place: FilePlace,
  source: ByteSource,
  checks: Checks,
  context: Context,
  watcher: Watcher = {},
  { format, isAttachment }: Origin = {},
): Promise<{ dossier: Dossier; reading: Reading }> {
  const identified = await identify(place.name, source, format);
  const { file, identity } = identified;
  const dossier = openDossier(place, identity);
  const program = identity.format === 'pe' ? await firstLook(file, dossier, checks) : null;
  await watcher.onStage?.(dossier);

  const reading = await readFormat(identified, program, dossier, context);
  if (isAttachment && dossier.findings.some(({ code }) => code === 'unknown-data')) {
    dossier.record('attachment', { gaps: [{ code: 'unknown-attachment' }] });
  }
  await watcher.onStage?.(dossier);

  await readWhole(source, program, reading, dossier, checks, watcher);
  dossier.record('library', await checkLibrary(dossier.fields, checks));
  await watcher.onStage?.(dossier);

  const programEnd = max(program?.layout.sections ?? [], ({ offset, rawSize }) => offset + rawSize);
  const rules = await checkRules({ ...file, programEnd }, checks);
  const opinion = program
    ? await checks.secondOpinion?.(program.layout).catch((error) => ({ skipped: messageOf(error) }))
    : undefined;
  dossier.record('rules', rules);
  dossier.update({ ...rules.fields, opinion });
  return { dossier, reading };
}
