// Gathers a program's evidence from all its parts.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import { type DamagedPart, type Damage, damageOnly } from '../../../bytes/damage.ts';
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

/** Reads one part of a file. If that part is damaged, it records that and gives null. */
type Attempt = <T>(part: DamagedPart, read: () => Promise<T>) => Promise<T | null>;

function attemptsNoting(damage: Damage[]): Attempt {
  return async (part, read) => {
    try {
      return await read();
    } catch (error) {
      damage.push({ fault: damageOnly(error).fault, part });
      return null;
    }
  };
}

async function fromResources(
  source: ByteSource,
  pe: Pe,
  damage: Damage[],
): Promise<Pick<ProgramEvidence, 'version' | 'resources' | 'resourcesCut' | 'icon' | 'manifest'>> {
  const { leaves, isCut } = await readResources(source, pe, damage);
  const parsed = async <T>(
    type: number,
    part: DamagedPart,
    parse: (bytes: Uint8Array) => T,
  ): Promise<T | null> => {
    const ofType = leaves.filter((leaf) => leaf.type === type);
    // Windows asks for number 1, whatever comes before it.
    const leaf = ofType.find(({ name }) => name === 1) ?? ofType.at(0);
    if (!leaf) return null;
    if (leaf.size > MAX_TEXT_RESOURCE_BYTES) damage.push({ fault: 'too-large', part });
    const bytes = await source.read(leaf.offset, Math.min(leaf.size, MAX_TEXT_RESOURCE_BYTES));
    return attemptsNoting(damage)(part, async () => parse(bytes));
  };
  return {
    version: await parsed(VERSION_INFO, 'version-info', (bytes) => parseVersion(bytes, damage)),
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
  await attempt('debug-directory', () => readDebugEntries(image, pe, debug));
  await attempt('tls-directory', () => readCallbacks(image, pe, callbacks));
  const path = await attempt('debug-directory', () => readDebugPath(reader, debug));
  const guards = await attempt('load-configuration', () => readGuards(image, pe));
  const shadowStack = await attempt('debug-directory', () => hasShadowStack(reader, debug));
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
  const damage: Damage[] = [];
  const attempt = attemptsNoting(damage);
  const rich = await attempt('rich-header', () => readRich(source, pe));
  const builtWith = await findTools(source, pe, code.compiler);
  return {
    builtWith,
    capabilities: listCapabilities(pe, code),
    capabilityLimits: capabilityLimits(pe, builtWith, code),
    ...(await fromResources(source, pe, damage)),
    rich,
    ...(await fromDirectories(source, pe, attempt)),
    overlays: await listOverlays(source, pe),
    damage,
  };
}
