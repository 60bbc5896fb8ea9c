// MSIX and AppX packages: a zip whose manifest names the app and the programs that it starts.
import { Parser } from 'htmlparser2';
import { checkMsixSignature } from '../../authenticode/msix.ts';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { decodeText } from '../../bytes/text.ts';
import { MIB } from '../../common/sizes.ts';
import { kindOf } from '../archive/kinds.ts';
import { countChildren, filesOf, listedMembers, nameOf } from '../archive/listed.ts';
import { partsOf } from '../archive/members.ts';
import { openArchive, type Archive } from '../archive/open.ts';
import { isChild } from '../child.ts';
import type { Context, Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import { commandParts, hasTellingArguments, setupFacts, type Command } from './commands.ts';
import { CONTAINER } from './stock.ts';

const EXTENSION = /^(msix|appx)(bundle)?$/;
const MANIFEST = /^(AppxManifest|AppxMetadata\/AppxBundleManifest)\.xml$/i;
const MAX_MANIFEST_BYTES = 4 * MIB;

/** A package's names are percent-encoded, and Windows decodes them. */
const decodeName = (path: string): string =>
  new URLSearchParams(`path=${path.replace(/[+&]/g, encodeURIComponent)}`).get('path')!;

async function openManifest(archive: Archive, context: Context): Promise<ByteSource | null> {
  const members = filesOf(archive).filter((member) => MANIFEST.test(nameOf(member)));
  const only = filesOf(archive)
    .filter(({ path }) => !path.endsWith('.class'))
    .indexOf(members[0]);
  if (only < 0 || (members[0].size ?? Infinity) > MAX_MANIFEST_BYTES) return null;
  for await (const part of listedMembers(archive, context, { only })) {
    if (!isChild(part) || !MANIFEST.test(part.name)) continue;
    const source = await part.open();
    return 'code' in source ? null : source;
  }
  return null;
}

function readManifest(
  xml: string,
  held: Set<string>,
): { identity: Record<string, string>; commands: Command[] } {
  let identity: Record<string, string> | undefined;
  const commands: Command[] = [];
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    if (tag === 'Identity') identity ??= attributes;
    const { Executable: program, Category: category } = attributes;
    if (!program) return;
    const args =
      Object.entries(attributes).find(([name]) => name.endsWith('Parameters'))?.[1] ?? '';
    const isHeld = held.has(program.replaceAll('\\', '/').toLowerCase());
    commands.push({
      when: /startupTask|service/.test(category ?? '') ? 'start-up' : 'shortcut',
      line: `${program} ${args}`.trim(),
      isForeign: !isHeld || hasTellingArguments(args),
    });
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return { identity: identity ?? {}, commands };
}

export const msix: Format = {
  recognise: async (file) =>
    EXTENSION.test(extensionOf(file.name)) && (await kindOf(file))?.format === 'zip'
      ? { format: 'msix', type: 'MSIX app package', role: 'installer' }
      : null,

  async read({ source }, context) {
    const archive = await openArchive(source, ['zip'], context);
    const members = partsOf(source, ['zip'], archive, context, { rename: decodeName });
    const signature = await checkMsixSignature(source);
    if (typeof archive === 'string') return { signature, parts: members };
    const manifest = await openManifest(archive, context);
    if (!manifest) {
      return {
        gaps: [{ code: 'damaged', cause: 'it has no readable manifest' }],
        signature,
        parts: members,
      };
    }
    const held = new Set(filesOf(archive).map((it) => decodeName(nameOf(it)).toLowerCase()));
    const xml = decodeText(await manifest.read(0, manifest.size));
    const { identity, commands } = readManifest(xml, held);
    const { Name: product, Version: version, Publisher: publisher } = identity;
    return {
      facts: { setup: setupFacts({ kind: 'MSIX', product, version, publisher }, commands) },
      findings: [CONTAINER],
      signature,
      childCount: countChildren(archive),
      parts: (async function* () {
        yield* commandParts(commands);
        yield* members;
      })(),
    };
  },
};
