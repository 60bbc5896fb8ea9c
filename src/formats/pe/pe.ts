// Windows programs and libraries.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { DamageError, damageOnly } from '../../bytes/damage.ts';
import { KIB } from '../../common/sizes.ts';
import { isChild } from '../child.ts';
import type { Gap } from '../finding.ts';
import type { Context, Format, InputFile, Part, ProgramOutline, Reading } from '../format.ts';
import { isText } from '../other/kinds.ts';
import { describePe } from './describe.ts';
import { embeddedFiles, uncoveredOverlays } from './embedded.ts';
import { readCode } from './evidence/code.ts';
import { gatherEvidence } from './evidence/gather.ts';
import { MAX_RESOURCE_ENTRIES } from './evidence/limits.ts';
import { parseLayout, parsePe, type Pe, type PeLayout } from './parse.ts';
import { readPayload, type Payload } from './payload.ts';
import { endsBlank } from './stubs/blank.ts';
import { examineScope, type Scope } from './stubs/scope.ts';

/** Few signatures are longer. If more is missing behind the sections, so is part of a payload. */
const MAX_SIGNATURE_BYTES = 64 * KIB;

type Stub = NonNullable<Scope['stub']>;

/** Null for a file that is no PE, and the damage for one whose headers break off. */
function tryLayout(source: ByteSource): Promise<PeLayout | DamageError | null> {
  return parseLayout(source).catch(damageOnly);
}

async function outlineProgram({ source }: InputFile): Promise<ProgramOutline> {
  const layout = (await parseLayout(source)) as PeLayout;
  const [scope, blank] = await Promise.all([
    examineScope(source, layout),
    endsBlank(source, layout),
  ]);
  const { missingBytes } = layout;
  const gaps: Gap[] = [];
  const lacksOnlySignature =
    missingBytes <= MAX_SIGNATURE_BYTES &&
    layout.sections.every(({ offset, rawSize }) => offset + rawSize <= source.size);
  if (missingBytes > 0)
    gaps.push({
      code: 'truncated',
      missingBytes,
      ...(lacksOnlySignature && { lacksOnlySignature }),
    });
  else if (scope.cutShort) gaps.push({ code: 'truncated', ...scope.cutShort });
  else if (blank) gaps.push({ code: 'zero-filled' });
  // UPX's reader says whether it could unpack the program.
  if (scope.packer && (scope.packer !== 'UPX' || scope.stub))
    gaps.push({ code: 'packed', packer: scope.packer });
  const role = scope.stub?.role === 'installer' ? 'installer' : 'program';
  return {
    layout,
    scope,
    gaps,
    identity: scope.stub ? { role, stub: scope.stub.id } : undefined,
  };
}

/** What a stock stub amounts to when no reader knows its payload. */
function unreadStub({ id: stub, role }: Stub, appended: number, found: number): Part {
  if (appended > 2 * found) return { code: 'payload-unread', stub };
  if (role === 'installer' && found > 0) return { code: 'container' };
  return { code: 'launcher', stub };
}

/** What it carries, and then a gap if much of the file is still unaccounted for. */
async function* carried(
  source: ByteSource,
  pe: Pe,
  { stub, unexplainedOverlay }: Scope,
  payload: Payload | null,
  managed: Payload,
): AsyncGenerator<Part> {
  yield* payload?.parts ?? [];
  yield* managed.parts ?? [];
  const covered = [...(payload?.covers ?? []), ...managed.covers];
  let found = 0;
  for await (const part of embeddedFiles(source, pe, covered)) {
    if (isChild(part)) found += part.size;
    yield part;
  }
  const appended = uncoveredOverlays(pe, covered).reduce((sum, { size }) => sum + size, 0);
  if (stub && !payload) yield unreadStub(stub, appended, found);
  else if ((unexplainedOverlay || stub) && appended - found > source.size / 2) {
    yield { code: 'unexplained-overlay' };
  }
}

async function readProgram(file: InputFile, context: Context): Promise<Reading> {
  const { layout, scope } = file.outline ?? (await outlineProgram(file));
  const pe = await parsePe(file.source, layout);
  const code = await readCode(file.source, pe);
  const evidence = await gatherEvidence(file.source, pe, code);
  const payload = await readPayload(file, { pe, scope }, context);
  // A packer's tables may point into the program inside, whose own tables are read there.
  const damaged = scope.packer === 'UPX' && payload?.parts && !scope.stub ? [] : pe.damage;
  const gaps = damaged.map((damage): Gap => ({ code: 'table-cut', ...damage }));
  if (evidence.resourcesCut) {
    gaps.push({ code: 'limit', limit: 'resources', max: MAX_RESOURCE_ENTRIES });
  }
  const managed = { parts: code.children(context.budget), covers: code.covers };
  return {
    ...payload,
    pe,
    evidence,
    calls: code.calls,
    facts: { ...payload?.facts, ...code.facts },
    gaps: [...(payload?.gaps ?? []), ...code.gaps, ...gaps],
    parts: carried(file.source, pe, scope, payload, managed),
  };
}

export const program: Format = {
  async recognise({ source }) {
    const layout = await tryLayout(source);
    if (!layout || layout instanceof DamageError) return null;
    return { format: 'pe', type: describePe(layout), role: 'program' };
  },
  outline: outlineProgram,
  read: readProgram,
};

export const damagedProgram: Format = {
  async recognise({ source, head }) {
    // A text that happens to start with "MZ" is no damaged program.
    const damaged = (await tryLayout(source)) instanceof DamageError && !isText(head);
    return damaged ? { format: 'damaged-pe', type: 'Damaged program', role: 'program' } : null;
  },
  async read({ source }) {
    const { fault } = (await tryLayout(source)) as DamageError;
    return { gaps: [{ code: 'truncated', damage: { fault, part: 'header' } }] };
  },
};
