// MSIX and AppX packages: a zip whose manifest names the app and the programs that it starts.
import { Parser } from 'htmlparser2';
import { checkMsixSignature } from '../../authenticode/msix.ts';
import { kindOf } from '../archive/kinds.ts';
import { filesOf, nameOf, readSettings } from '../archive/listed.ts';
import { partsOf } from '../archive/members.ts';
import { openArchive } from '../archive/open.ts';
import type { Format } from '../format.ts';
import { extensionOf } from '../names.ts';
import {
  commandParts,
  fileNameIn,
  hasSuspiciousArguments,
  setupFacts,
  type SetupCommand,
} from './commands.ts';
import { CONTAINER } from './stock.ts';

const EXTENSION = /^(msix|appx)(bundle)?$/;
const MANIFEST = /^(AppxManifest|AppxMetadata\/AppxBundleManifest)\.xml$/i;

/** A package's names are percent-encoded, and Windows decodes them. */
const decodeName = (path: string): string =>
  new URLSearchParams(`path=${path.replace(/[+&]/g, encodeURIComponent)}`).get('path')!;

function readManifest(
  xml: string,
  held: Set<string>,
): { identity: Record<string, string>; commands: SetupCommand[] } {
  let identity: Record<string, string> | undefined;
  const commands: SetupCommand[] = [];
  const names = new Set([...held].map(fileNameIn));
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
      isForeign: !isHeld || hasSuspiciousArguments(args, names),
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
    const manifest = await readSettings(archive, MANIFEST, context);
    if (manifest === null) {
      return {
        gaps: [{ code: 'damaged', fault: 'missing', part: 'manifest' }],
        signature,
        parts: members,
      };
    }
    const held = new Set(filesOf(archive).map((it) => decodeName(nameOf(it)).toLowerCase()));
    const { identity, commands } = readManifest(manifest, held);
    const { Name: product, Version: version, Publisher: publisher } = identity;
    return {
      facts: { setup: setupFacts({ kind: 'MSIX', product, version, publisher }, commands) },
      findings: [CONTAINER],
      signature,
      childCount: filesOf(archive).length,
      parts: (async function* () {
        yield* commandParts(commands);
        yield* members;
      })(),
    };
  },
};
