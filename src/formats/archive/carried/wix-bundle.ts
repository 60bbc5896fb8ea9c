// WiX bundles: cabinets behind the Burn engine, the first of which holds a manifest with the names.
import { Parser } from 'htmlparser2';
import { endOf, sliceOf, type ByteRange } from '../../../bytes/byte-source.ts';
import { viewOf } from '../../../bytes/bytes.ts';
import { decodeText } from '../../../bytes/text.ts';
import { indicatorsIn } from '../../../common/indicators/indicators.ts';
import { commandParts, setupFacts } from '../../bundles/commands.ts';
import { containerIfStock, shortened } from '../../bundles/stock.ts';
import type { Gap } from '../../finding.ts';
import type { Part } from '../../format.ts';
import type { PayloadReader } from '../../pe/payload.ts';
import { readFirstMember, unpackMembers } from '../members.ts';
import { onInstalling, weighCommands } from './commands.ts';

const BURN_MAGIC = 0xf14300;
/** Offsets in the .wixburn section. The sizes of the cabinets follow their count. */
const FIELD = { stubSize: 24, signatureOffset: 32, signatureSize: 36, count: 44, sizes: 48 };
const SECTION_BYTES = 512;
const MANIFEST = '0';
/** A signature starts on a multiple of this. */
const ALIGNMENT_BYTES = 8;

interface BurnManifest {
  /** By the names that they have in the cabinets, such as `a0`. */
  names: Map<string, string>;
  lines: string[];
  /** Packages that it says it fetches, or expects beside it. */
  elsewhere: string[];
  urls: string[];
}

/** The engine's own signature lies between the first cabinet and the others. */
function layoutOf(section: DataView): { cabinets: ByteRange[]; signature: ByteRange } {
  const word = (at: number): number => section.getUint32(at, true);
  const count = Math.min(word(FIELD.count), (section.byteLength - FIELD.sizes) >> 2);
  const signature = { offset: word(FIELD.signatureOffset), size: word(FIELD.signatureSize) };
  let offset = word(FIELD.stubSize);
  const cabinets = Array.from({ length: count }, (_, i) => {
    const cabinet = { offset, size: word(FIELD.sizes + 4 * i) };
    offset =
      i === 0 && signature.offset > 0 ? signature.offset + signature.size : offset + cabinet.size;
    return cabinet;
  });
  return { cabinets: cabinets.filter(({ size }) => size > 0), signature };
}

function parseManifest(xml: string): BurnManifest {
  const manifest: BurnManifest = {
    names: new Map(),
    lines: [],
    elsewhere: [],
    urls: [],
  };
  const paths = new Map<string, string>();
  let installArguments: string | null = null;
  const onopentag = (tag: string, attributes: Partial<Record<string, string>>): void => {
    const { Id = '', FilePath, SourcePath = '', Packaging, DownloadUrl } = attributes;
    if (DownloadUrl) manifest.urls.push(DownloadUrl);
    if (tag === 'Payload' && FilePath) {
      paths.set(Id, FilePath);
      manifest.names.set(SourcePath, FilePath.replaceAll('\\', '/'));
    }
    if (FilePath && (Packaging === 'external' || DownloadUrl)) manifest.elsewhere.push(FilePath);
    if (/^(Exe|Msi|Msp|Msu|Bundle)Package$/.test(tag))
      installArguments = attributes.InstallArguments ?? '';
    // A package's first payload is the one that is started.
    if (tag === 'PayloadRef' && installArguments !== null) {
      manifest.lines.push(`"${paths.get(Id) ?? Id}" ${installArguments}`.trim());
      installArguments = null;
    }
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  return manifest;
}

export const readWixBundle: PayloadReader = async ({ source }, { pe, scope }, context) => {
  const section = pe.sections.find(({ name }) => name === '.wixburn');
  const header = section && viewOf(await source.read(section.offset, SECTION_BYTES));
  if (!header || header.byteLength < FIELD.sizes || header.getUint32(0, true) !== BURN_MAGIC)
    return null;
  const { cabinets, signature } = layoutOf(header);
  if (cabinets.length === 0) return null;

  const xml = await readFirstMember(sliceOf(source, cabinets[0]), context);
  const { names, lines, elsewhere, urls } = parseManifest(xml ? decodeText(xml) : '');
  const commands = weighCommands(lines.map(onInstalling), [...names.values()]);
  const unseen = new Map(names);
  const rename = (name: string): string => {
    unseen.delete(name);
    return names.get(name) ?? (name === MANIFEST ? 'manifest.xml' : name);
  };
  // WiX keeps a copy of the engine, with the first cabinet only, for repairing and uninstalling.
  const engineEnd = Math.max(endOf(cabinets[0]), endOf(signature));
  const isEngineAlone = Math.abs(source.size - engineEnd) < ALIGNMENT_BYTES;
  async function* parts(): AsyncGenerator<Part> {
    let isWhole = true;
    for (const cabinet of isEngineAlone ? cabinets.slice(0, 1) : cabinets) {
      const missingBytes = endOf(cabinet) - source.size;
      isWhole &&= missingBytes <= 0;
      if (missingBytes >= cabinet.size) yield { code: 'truncated', missingBytes };
      else yield* unpackMembers(sliceOf(source, cabinet), context, { rename });
    }
    // A package may lie in a container beside the bundle, though the manifest calls it embedded.
    const [first, ...more] = isWhole && unseen.size > 0 ? unseen.values() : elsewhere;
    if (first) yield { code: 'files-elsewhere', first: shortened(first), count: 1 + more.length };
    yield* commandParts(commands);
  }
  const gaps: Gap[] = names.size === 0 ? [{ code: 'orders-unread' }] : [];
  return {
    covers: [...cabinets, signature],
    facts: { setup: setupFacts({ kind: 'WiX bundle' }, commands) },
    findings: containerIfStock(scope),
    gaps,
    indicators: indicatorsIn(urls.join('\n')),
    childCount: names.size + 1 - elsewhere.length,
    parts: parts(),
  };
};
