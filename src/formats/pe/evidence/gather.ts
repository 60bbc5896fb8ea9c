// Gathers a program's evidence from all its parts.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { formatSize } from '../../../common/format.ts';
import { Image } from '../image.ts';
import type { Pe } from '../parse.ts';
import { Reader } from '../../../bytes/reader.ts';
import { MANIFEST, VERSION_INFO } from '../resource-format.ts';
import { readBuildTime } from './build-time.ts';
import { findTools } from './built-with.ts';
import { capabilityLimits, listCapabilities } from './capabilities.ts';
import { readCode, type Code } from './code.ts';
import { describeContent } from './content.ts';
import { describeDebug, readDebugEntries, readDebugPath, type DebugEntry } from './debug.ts';
import type { ProgramEvidence, Overlay } from './evidence.ts';
import { findIcon } from './icon.ts';
import { MAX_TEXT_RESOURCE_BYTES } from './limits.ts';
import { parseManifest } from './manifest.ts';
import { hasShadowStack, listMitigations, readGuards } from './mitigations.ts';
import { listResources, readResources } from './resources.ts';
import { readRich } from './rich.ts';
import { readCallbacks } from './tls.ts';
import { parseVersion } from './version.ts';

/** Reads one part of a file. If that part is damaged, it leaves a note and gives null. */
type Attempt = <T>(part: string, read: () => Promise<T>) => Promise<T | null>;

function attemptsNoting(notes: string[]): Attempt {
  return async (part, read) => {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      notes.push(`The ${part} ${error.message}, so it could not be read in full.`);
      return null;
    }
  };
}

async function fromResources(
  source: ByteSource,
  pe: Pe,
  notes: string[],
): Promise<Pick<ProgramEvidence, 'version' | 'resources' | 'resourcesCut' | 'icon' | 'manifest'>> {
  const { leaves, isCut } = await readResources(source, pe, notes);
  const parsed = async <T>(
    type: number,
    part: string,
    parse: (bytes: Uint8Array) => T,
  ): Promise<T | null> => {
    const ofType = leaves.filter((leaf) => leaf.type === type);
    // Windows asks for number 1, whatever comes before it.
    const leaf = ofType.find(({ name }) => name === 1) ?? ofType.at(0);
    if (!leaf) return null;
    if (leaf.size > MAX_TEXT_RESOURCE_BYTES) {
      notes.push(`Only the first ${formatSize(MAX_TEXT_RESOURCE_BYTES)} of the ${part} were read.`);
    }
    const bytes = await source.read(leaf.offset, Math.min(leaf.size, MAX_TEXT_RESOURCE_BYTES));
    return attemptsNoting(notes)(part, async () => parse(bytes));
  };
  return {
    version: await parsed(VERSION_INFO, 'version information', (bytes) =>
      parseVersion(bytes, notes),
    ),
    resources: await listResources(source, leaves),
    resourcesCut: isCut,
    icon: await findIcon(source, leaves),
    manifest: await parsed(MANIFEST, 'manifest', parseManifest),
  };
}

async function fromDirectories(
  source: ByteSource,
  pe: Pe,
  attempt: Attempt,
): Promise<Pick<ProgramEvidence, 'debug' | 'tls' | 'mitigations' | 'buildTime'>> {
  const reader = new Reader(source);
  const image = new Image(reader, pe.sections);
  const debug: DebugEntry[] = [];
  const callbacks: number[] = [];
  await attempt('debug directory', () => readDebugEntries(image, pe, debug));
  await attempt('TLS directory', () => readCallbacks(image, pe, callbacks));
  const path = await attempt('debug path', () => readDebugPath(reader, debug));
  const guards = await attempt('load configuration', () => readGuards(image, pe));
  const shadowStack = await attempt('shadow stack flag', () => hasShadowStack(reader, debug));
  return {
    debug: describeDebug(debug, path),
    tls: pe.directories.tls ? { callbacks } : null,
    mitigations: listMitigations(pe, { ...guards, shadowStack: shadowStack ?? false }),
    buildTime: readBuildTime(pe.coff.TimeDateStamp, debug),
  };
}

function listOverlays(source: ByteSource, { regions }: Pe): Promise<Overlay[]> {
  const describe = async ({ offset, size }: Pe['regions'][number]): Promise<Overlay> => ({
    offset,
    size,
    content: await describeContent(source, { offset, size }),
  });
  return Promise.all(regions.filter(({ kind }) => kind === 'overlay').map(describe));
}

/** What an analyst looks at beside the score, from a bounded number of small reads. */
export async function gatherEvidence(
  source: ByteSource,
  pe: Pe,
  known?: Code,
): Promise<ProgramEvidence> {
  const code = known ?? (await readCode(source, pe));
  const notes: string[] = [];
  const attempt = attemptsNoting(notes);
  const rich = await attempt('Rich header', () => readRich(source, pe));
  const builtWith = await findTools(source, pe, code.compiler);
  return {
    builtWith,
    capabilities: listCapabilities(pe, code),
    capabilityLimits: capabilityLimits(pe, builtWith, code),
    ...(await fromResources(source, pe, notes)),
    rich,
    ...(await fromDirectories(source, pe, attempt)),
    overlays: await listOverlays(source, pe),
    notes,
  };
}
