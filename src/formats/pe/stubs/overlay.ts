// Whether most of a file is data that nothing accounts for.
import { magic, startsWith, viewOf } from '../../../bytes/bytes.ts';
import type { Region } from '../regions.ts';
import { stringTableOffset, SYMBOL_BYTES } from '../sections.ts';
import type { Probe } from './probe.ts';
import { KIB } from '../../../common/sizes.ts';

/** The format's largest; a header that claims more padding than this explains nothing by it. */
const MAX_ALIGNMENT = 64 * KIB;

/** Several signatures with their chains and time stamps stay well below this. */
const MAX_SIGNATURE_BYTES = 128 * KIB;
const CERTIFICATE_HEADER_BYTES = 8;
/** Revision 2 of the table, holding PKCS #7 signed data. */
const CERTIFICATE_KIND = magic('\x00\x02\x02\x00');
const DER_SEQUENCE = 0x30;
const DER_LONG_LENGTH = 0x80;

const SAMPLES = 6;
const SAMPLED_SYMBOLS = 64;
/** External, static, label, function and file: nearly all that linkers write. */
const STORAGE_CLASSES = new Set([2, 3, 6, 101, 103]);
/** Up to half of the records extend the one before, and look like nothing. */
const MIN_SYMBOL_SHARE = 0.25;
const LOWEST_SECTION_NUMBER = -2;
const MAX_MEAN_NAME_BYTES = 256;
const SAMPLED_NAME_BYTES = KIB;
const MIN_TEXT_SHARE = 0.8;

/** As long as the signature itself says it is: data stuffed in behind it is not explained. */
async function signatureBytes(probe: Probe, { offset, size }: Region): Promise<number> {
  const head = await probe.bytes(offset, 2 * CERTIFICATE_HEADER_BYTES);
  const [tag, lengthForm, ...rest] = head.subarray(CERTIFICATE_HEADER_BYTES);
  if (!startsWith(head, CERTIFICATE_KIND, 4) || tag !== DER_SEQUENCE) return 0;
  const digits = rest.slice(0, Math.max(0, lengthForm - DER_LONG_LENGTH));
  const length = digits.reduce((sum, digit) => sum * 256 + digit, 0);
  return Math.min(size, head.length + length, MAX_SIGNATURE_BYTES);
}

/** Whether samples spread evenly over `count` items of `width` bytes all pass. */
async function samplesPass(
  probe: Probe,
  table: { offset: number; count: number; width: number; sampled: number },
  passes: (bytes: Uint8Array) => boolean,
): Promise<boolean> {
  const { offset, count, width } = table;
  const sampled = Math.min(count, table.sampled);
  const samples = Array.from({ length: SAMPLES }, (_, i) => {
    const first = Math.floor(((count - sampled) * i) / (SAMPLES - 1));
    return probe.bytes(offset + first * width, sampled * width);
  });
  return (await Promise.all(samples)).every(passes);
}

function looksLikeSymbols(bytes: Uint8Array, sectionCount: number): boolean {
  const view = viewOf(bytes);
  let plausible = 0;
  for (let at = 0; at + SYMBOL_BYTES <= bytes.length; at += SYMBOL_BYTES) {
    const section = view.getInt16(at + 12, true);
    const inRange = LOWEST_SECTION_NUMBER <= section && section <= sectionCount;
    if (inRange && STORAGE_CLASSES.has(bytes[at + 16])) plausible++;
  }
  return plausible >= (MIN_SYMBOL_SHARE * bytes.length) / SYMBOL_BYTES;
}

function looksLikeNames(bytes: Uint8Array): boolean {
  const [space, tilde] = magic(' ~');
  const text = bytes.filter((byte) => space <= byte && byte <= tilde);
  return text.length >= MIN_TEXT_SHARE * bytes.length;
}

/** The records, if they look like symbols, and the names behind them, if they look like text. */
async function symbolBytes(probe: Probe, { offset, size }: Region): Promise<number> {
  const { coff } = probe.layout;
  const recordBytes = Math.min(size, stringTableOffset(probe.layout) - offset);
  const count = Math.floor(recordBytes / SYMBOL_BYTES);
  const records = { offset, count, width: SYMBOL_BYTES, sampled: SAMPLED_SYMBOLS };
  const isTable = (bytes: Uint8Array): boolean => looksLikeSymbols(bytes, coff.NumberOfSections);
  if (!(await samplesPass(probe, records, isTable))) return 0;
  const names = {
    offset: offset + recordBytes,
    count: Math.min(size - recordBytes, count * MAX_MEAN_NAME_BYTES),
    width: 1,
    sampled: SAMPLED_NAME_BYTES,
  };
  return recordBytes + ((await samplesPass(probe, names, looksLikeNames)) ? names.count : 0);
}

/** What Windows loads. A gap between sections, or a section's unmapped tail, is as good as appended. */
function loadedBytes({ layout, source }: Probe): number {
  const headerBytes = Math.min(layout.optional.SizeOfHeaders, MAX_ALIGNMENT);
  const padding = Math.min(layout.optional.FileAlignment, MAX_ALIGNMENT);
  const spans = layout.sections.map(({ offset, rawSize, virtualSize }) => {
    const mapped = virtualSize === 0 ? rawSize : Math.min(rawSize, virtualSize + padding);
    return [offset, offset + mapped];
  });
  let [total, reached] = [0, 0];
  for (const [start, end] of [[0, headerBytes], ...spans].sort((a, b) => a[0] - b[0])) {
    const until = Math.min(end, source.size);
    if (until <= Math.max(start, reached)) continue;
    total += until - Math.max(start, reached);
    reached = until;
  }
  return total;
}

export async function isMostlyUnexplained(probe: Probe): Promise<boolean> {
  const half = probe.source.size / 2;
  let explained = loadedBytes(probe);
  for (const region of probe.layout.regions) {
    if (explained >= half) break;
    if (region.kind === 'symbols') explained += await symbolBytes(probe, region);
    if (region.kind === 'certificates') explained += await signatureBytes(probe, region);
  }
  return explained < half;
}
