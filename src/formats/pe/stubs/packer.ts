// Recognises a packed program, and names its packer.
import { asText } from '../../../bytes/bytes.ts';
import { BYTE_VALUES, countBytes, shannonEntropy } from '../../../bytes/byte-counts.ts';
import { countFunctions } from '../import-names.ts';
import { isExecutable, isWritable, type Section } from '../sections.ts';
import type { Probe } from './probe.ts';
import { KIB } from '../../../common/sizes.ts';

/** Bits a byte. Machine code stays below 7, and compressed data comes close to 8. */
const PACKED_ENTROPY = 7.2;
const SAMPLES = 4;
const SAMPLE_BYTES = 8 * KIB;
/** A packer imports little more than what it needs to load the real imports. */
const FEW_IMPORTS = 20;
/** A section that grows this many times on loading is room to unpack into. */
const HOLLOW_RATIO = 4;
const MIN_HOLLOW_BYTES = 4 * KIB;
/** UPX keeps its own header this close to the start of the packed data. */
const UPX_HEADER_REACH = 64;

/** These only name a packer; they count for nothing unless the file looks packed. */
const SECTION_NAMES: [packer: string, name: RegExp][] = [
  ['UPX', /^UPX[01]$/],
  ['ASPack', /^\.aspack$/],
  ['MPRESS', /^\.MPRESS[12]$/],
  ['Petite', /^\.?petite$/],
  ['NsPack', /^\.?nsp[01]$/],
  ['Themida', /^\.(themida|winlice)$/],
  ['VMProtect', /^\.vmp\d$/],
  ['Enigma', /^\.enigma[12]$/],
];

function isHollow({ virtualSize, rawSize }: Section): boolean {
  return virtualSize >= Math.max(MIN_HOLLOW_BYTES, HOLLOW_RATIO * rawSize);
}

async function looksCompressed(probe: Probe, { offset, rawSize }: Section): Promise<boolean> {
  const counts = new Float64Array(BYTE_VALUES);
  const stride = Math.floor(rawSize / SAMPLES);
  for (let i = 0; i < SAMPLES; i++) {
    countBytes(counts, await probe.bytes(offset + i * stride, Math.min(stride, SAMPLE_BYTES)));
  }
  return shannonEntropy(counts) >= PACKED_ENTROPY;
}

async function hasFewImports(probe: Probe): Promise<boolean> {
  return countFunctions(await probe.imports()) <= FEW_IMPORTS;
}

/** An empty section to unpack into, then the packed data and the code that unpacks it. */
function hasUpxLayout([first, second]: Section[], entry: Section): boolean {
  return entry === second && first.rawSize === 0 && isHollow(first) && isWritable(second);
}

async function looksPacked(probe: Probe, entry: Section): Promise<boolean> {
  const { sections } = probe.layout;
  const [first] = sections;
  const unpacksInPlace =
    isWritable(entry) || sections.some((section) => isExecutable(section) && isHollow(section));
  if (await looksCompressed(probe, entry)) return unpacksInPlace || hasFewImports(probe);
  // The program's own code, which comes first, is compressed, and a loader was added behind it.
  return entry !== first && isWritable(first) && looksCompressed(probe, first);
}

/**
 * A .NET file keeps its pictures beside its code and imports one function, so many look packed. But
 * no compiler gives one a writable section of random code, which a protector decrypts as it starts.
 */
async function hasEncryptedMethods(probe: Probe): Promise<boolean> {
  const section = probe.layout.sections.find((one) => isExecutable(one) && isWritable(one));
  return section !== undefined && looksCompressed(probe, section);
}

export async function findPacker(probe: Probe): Promise<string | null> {
  const { optional, directories, sections } = probe.layout;
  const entry = probe.sectionAt(optional.AddressOfEntryPoint);
  if (directories.clr) return (await hasEncryptedMethods(probe)) ? 'unknown' : null;
  if (!entry) return null;
  const named = SECTION_NAMES.find(([, pattern]) =>
    sections.some(({ name }) => pattern.test(name)),
  );
  if (hasUpxLayout(sections, entry)) {
    const near = await probe.bytes(entry.offset - UPX_HEADER_REACH, 2 * UPX_HEADER_REACH);
    if (named?.[0] === 'UPX' || asText(near).includes('UPX!')) return 'UPX';
  }
  return (await looksPacked(probe, entry)) ? (named?.[0] ?? 'unknown') : null;
}
