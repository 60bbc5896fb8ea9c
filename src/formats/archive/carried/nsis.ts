// NSIS installers: their files, and what can be said of their install script.
import { sliceOf, type ByteSource } from '../../../bytes/byte-source.ts';
import { asText, viewOf } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { indicatorsIn } from '../../../common/indicators/indicators.ts';
import { KIB } from '../../../common/sizes.ts';
import { commandParts, setupFacts } from '../../bundles/commands.ts';
import { MAX_QUOTED } from '../../bundles/limits.ts';
import { containerIfStock, shortened } from '../../bundles/stock.ts';
import type { Finding } from '../../finding.ts';
import type { Context, Part } from '../../format.ts';
import type { PayloadReader } from '../../pe/payload.ts';
import { registryChildren } from '../../registry/registry.ts';
import { archiveFacts } from '../archive.ts';
import { MAX_NSIS_SCRIPT_BYTES } from '../limits.ts';
import { filesOf, nameOf } from '../listed.ts';
import { membersOf } from '../members.ts';
import { openArchive, type Archive } from '../open.ts';
import { weighCommands } from './commands.ts';
import { parseScript, type NsisScript } from './nsis-script.ts';
import { BZIP2_BLOCK_BYTES, unpackStream } from './nsis-streams.ts';

const SIGNATURE = '\xef\xbe\xad\xdeNullsoftInst';
const SEARCHED_BYTES = 68 * KIB;
const ALIGNMENT = 512;
const FIRST_HEADER_BYTES = 28;
const UNINSTALLER_FLAG = 1;
const INSTALLED_PROGRAM = /^"?\$INSTDIR\\([^"]+?\.exe)\b/i;

const DOWNLOADS = /^(nsisdl|inetc|inetload|nscurl|nsxfer|inetbgdl)::/;
/** Called through the System plug-in, these put code in memory and start it. */
const RUNS_MEMORY =
  /::(VirtualAlloc|VirtualProtect|NtAllocateVirtualMemory|WriteProcessMemory|CallWindowProc)/i;

/** Null if it cannot be unpacked. */
async function scriptBytes(
  payload: ByteSource,
  { properties }: Archive,
  context: Context,
): Promise<Uint8Array | null> {
  const start = viewOf(await payload.read(0, FIRST_HEADER_BYTES + 4));
  const length = start.getUint32(20, true);
  if (length > MAX_NSIS_SCRIPT_BYTES) return null;
  const stated = start.getUint32(FIRST_HEADER_BYTES, true);
  if (stated === length) return payload.read(FIRST_HEADER_BYTES + 4, length);
  // Its length stands before it: inside the stream of a solid installer, and outside that of others.
  const [outside, inside] = properties.Solid === '+' ? [0, 4] : [4, 0];
  const size = outside ? stated % 2 ** 31 : Math.min(payload.size, length + BZIP2_BLOCK_BYTES);
  const data = sliceOf(payload, { offset: FIRST_HEADER_BYTES + outside, size });
  const bytes = new Uint8Array(inside + length);
  let filled = 0;
  for await (const chunk of unpackStream(data, properties.Method ?? '', context)) {
    bytes.set(chunk.subarray(0, bytes.length - filled), filled);
    if ((filled += chunk.length) >= bytes.length) return bytes.subarray(inside);
  }
  return null;
}

async function readScript(
  payload: ByteSource,
  archive: Archive,
  context: Context,
): Promise<NsisScript | null> {
  const { SubType: kind = '', '64-bit': wide } = archive.properties;
  const dialect = {
    isUnicode: kind.includes('Unicode'),
    is64Bit: wide === '+',
    isVersion3: kind.startsWith('NSIS-3'),
  };
  try {
    const bytes = await scriptBytes(payload, archive, context);
    return bytes && parseScript(bytes, dialect);
  } catch (error) {
    if (error instanceof DamageError) return null;
    throw error;
  }
}

function scriptFindings({
  pluginCalls,
  madeFiles,
  wiped,
  writesHostsFile,
  text,
}: NsisScript): Finding[] {
  const findings: Finding[] = [{ code: 'nsis-script' }];
  if (wiped.length > 0) findings.push({ code: 'setup-wipes', folder: shortened(wiped[0]) });
  if (writesHostsFile) findings.push({ code: 'setup-redirects-sites' });
  if (pluginCalls.some((call) => DOWNLOADS.test(call))) findings.push({ code: 'fetches-more' });
  const call = pluginCalls.some((it) => it.startsWith('system::')) && RUNS_MEMORY.exec(text)?.[1];
  if (call) findings.push({ code: 'nsis-runs-memory', call });
  if (madeFiles.length > 0)
    findings.push({
      code: 'nsis-makes-code',
      name: shortened(madeFiles[0]),
    });
  return findings;
}

export const readNsis: PayloadReader = async ({ source }, { pe, scope }, context) => {
  const overlay = pe.regions.find(({ kind }) => kind === 'overlay');
  if (!overlay) return null;
  const near = await source.read(overlay.offset, SEARCHED_BYTES);
  const at = asText(near).indexOf(SIGNATURE) - 4;
  const offset = overlay.offset + at;
  if (at < 0 || offset % ALIGNMENT !== 0 || at + FIRST_HEADER_BYTES + 4 > near.length) return null;
  const range = { offset, size: viewOf(near).getUint32(at + 24, true) };

  // 7-Zip needs the stub too, from which it builds the uninstaller.
  const archive = await openArchive(source, ['nsis'], context);
  if (typeof archive === 'string' || range.size < FIRST_HEADER_BYTES + 4) {
    return {
      covers: [],
      gaps: [{ code: 'payload-unread', stub: 'nsis' }],
    };
  }
  const script = await readScript(sliceOf(source, range), archive, context);
  const stated = script?.commands ?? [];
  // An uninstaller holds none of the installed programs, and often asks one to tidy up.
  const isUninstaller = viewOf(near).getUint32(at, true) & UNINSTALLER_FLAG;
  const installed = isUninstaller
    ? stated.flatMap(({ line }) => INSTALLED_PROGRAM.exec(line)?.[1] ?? [])
    : [];
  const commands = weighCommands(stated, [...archive.members.map(nameOf), ...installed]);
  async function* parts(opened: Archive): AsyncGenerator<Part> {
    yield* membersOf(opened, context, { only: context.onlyChild });
    yield* commandParts(commands);
    yield* registryChildren(script?.settings ?? []);
  }
  const plugins = new Set(script?.pluginCalls.map((call) => call.split('::')[0]));
  return {
    covers: [range],
    facts: {
      ...archiveFacts(archive),
      setup: setupFacts({ kind: 'NSIS' }, commands),
      plugins: [...plugins].slice(0, MAX_QUOTED).map(shortened),
    },
    findings: [...containerIfStock(scope), ...(script ? scriptFindings(script) : [])],
    gaps: script ? [] : [{ code: 'orders-unread' }],
    indicators: indicatorsIn(script?.text ?? ''),
    links: script?.pages.map((address) => ({ address })),
    scriptText: script?.text,
    childCount: filesOf(archive).length,
    parts: parts(archive),
  };
};
