// Programs that unpack an ordinary archive and start something in it.
import { endOf, sliceOf, type ByteRange } from '../../../bytes/byte-source.ts';
import { textUpToZero } from '../../../bytes/reader.ts';
import { decodeText } from '../../../bytes/text.ts';
import { KIB } from '../../../common/sizes.ts';
import { commandParts, setupFacts } from '../../bundles/commands.ts';
import { carve } from '../../carve.ts';
import type { Part } from '../../format.ts';
import { isText } from '../../other/kinds.ts';
import type { Pe } from '../../pe/parse.ts';
import type { PayloadReader } from '../../pe/payload.ts';
import { RAW_DATA } from '../../pe/resource-format.ts';
import { findResource } from '../../pe/stubs/look-up.ts';
import { Probe } from '../../pe/stubs/probe.ts';
import { archiveFacts } from '../archive.ts';
import { kindOfContent } from '../kinds.ts';
import { filesOf, nameOf } from '../listed.ts';
import { partsOf } from '../members.ts';
import { openArchive } from '../open.ts';
import { onInstalling, weighCommands } from './commands.ts';
import { readRar4Comment } from './rar-comment.ts';

/** How much may stand before an appended archive. */
const SETTINGS_BYTES = 68 * KIB;
const SEVEN_ZIP_SETTINGS = ';!@Install@!UTF-8!';
/** Words with which modified 7-Zip modules say how to start a command. */
const SEVEN_ZIP_PREFIXES = /^((hidcon|nowait|forcenowait|waitall|shc|del|x64|x86|fm\d+):)+/i;

interface Carried {
  range: ByteRange;
  /** Its maker's name, where the archive's kind does not give it. */
  kind?: string;
  commands: string[];
}

/** Windows' own IExpress keeps a cabinet and two commands as resources. */
async function inIExpress(probe: Probe): Promise<Carried | null> {
  const range = await findResource(probe, RAW_DATA, 'CABINET');
  if (!range) return null;
  const commands: string[] = [];
  for (const name of ['RUNPROGRAM', 'POSTRUNPROGRAM', 'ADMQCMD', 'USRQCMD']) {
    const found = await findResource(probe, RAW_DATA, name);
    if (found)
      commands.push(
        textUpToZero(await probe.bytes(found.offset, Math.min(found.size, SETTINGS_BYTES))),
      );
  }
  return {
    range,
    kind: 'IExpress',
    commands: commands.filter((text) => text && text !== '<None>'),
  };
}

async function inSquirrel(probe: Probe): Promise<Carried | null> {
  const range = await findResource(probe, 'DATA', 131);
  return range && { range, kind: 'Squirrel', commands: ['Update.exe --install .'] };
}

function sevenZipCommands(settings: string): string[] {
  const pairs = [...settings.matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*"((?:[^"\\\n]|\\.)*)"/gm)];
  const values = (key: RegExp): string[] =>
    pairs
      .filter(([, name]) => key.test(name))
      .map(([, , value]) => value.replace(/\\(["\\])/g, '$1'));
  const parameters = values(/^ExecuteParameters$/i).join(' ');
  return [
    ...values(/^(RunProgram|AutoInstall\w?)$/i).map((text) => text.replace(SEVEN_ZIP_PREFIXES, '')),
    ...values(/^ExecuteFile$/i).map((file) => `"${file}" ${parameters}`.trim()),
  ];
}

/** WinRAR's modules take their commands from the archive's comment. */
function winRarCommands(comment: string): string[] {
  return [...comment.matchAll(/^[ \t]*(?:Pre)?setup=(.+)/gim)].map(([, command]) => command.trim());
}

async function appended(
  { source }: Probe,
  pe: Pe,
): Promise<(Carried & { settings: string }) | null> {
  const overlay = pe.regions.find(({ kind }) => kind === 'overlay');
  if (!overlay) return null;
  const near = { offset: overlay.offset, size: Math.min(overlay.size, SETTINGS_BYTES) };
  const { value: first } = await carve(source, near, { fit: 'loose' }).next();
  if (!first || 'code' in first) return null;
  const before = await source.read(overlay.offset, first.offset - overlay.offset);
  // Behind anything but settings and padding, it is only a part of some other payload.
  if (!isText(before.filter(Boolean))) return null;
  const settings = decodeText(before);
  const range = { offset: first.offset, size: endOf(overlay) - first.offset };
  return { range, settings, commands: sevenZipCommands(settings) };
}

export const readSelfExtractor: PayloadReader = async ({ source }, { pe, scope }, context) => {
  const probe = new Probe(source, pe);
  const isStock = scope.stub?.role === 'installer';
  const behind = await appended(probe, pe);
  const inResource = (await inIExpress(probe)) ?? (isStock ? await inSquirrel(probe) : null);
  const carried = inResource ?? behind;
  if (!carried) return null;
  const content = sliceOf(source, carried.range);
  const kind = await kindOfContent(content);
  // Any other program with an archive behind it is judged as a program that carries one.
  const isExtractor =
    isStock ||
    inResource ||
    kind?.format === 'rar' ||
    behind?.settings.includes(SEVEN_ZIP_SETTINGS);
  if (!kind || !isExtractor) return null;

  const opened = await openArchive(content, kind.readAs, context);
  const archive = typeof opened === 'string' ? null : opened;
  const comment = archive?.comment || (await readRar4Comment(content, context));
  const lines = [...carried.commands, ...winRarCommands(comment ?? '')];
  const commands = weighCommands(lines.map(onInstalling), archive?.members.map(nameOf) ?? []);
  async function* parts(readAs: string[]): AsyncGenerator<Part> {
    yield* partsOf(content, readAs, opened, context, { only: context.onlyChild });
    yield* commandParts(commands);
  }
  return {
    covers: [carried.range],
    facts: {
      setup: setupFacts({ kind: carried.kind ?? `Self-extracting ${kind.type}` }, commands),
      ...(archive && archiveFacts(archive)),
    },
    findings: isStock && archive ? [{ code: 'container' }] : [],
    gaps: archive && comment === null ? [{ code: 'orders-unread' }] : [],
    childCount: archive ? filesOf(archive).length : undefined,
    parts: parts(kind.readAs),
  };
};
