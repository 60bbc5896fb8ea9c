// Finds whole programs and archives inside other bytes.
import { endOf, sliceOf, type ByteRange, type ByteSource } from '../bytes/byte-source.ts';
import { asText, viewOf, magic } from '../bytes/bytes.ts';
import { DamageError, damageOnly } from '../bytes/damage.ts';
import { kernels, withState, eachBlock } from '../bytes/kernels.ts';
import { KIB, MIB } from '../common/sizes.ts';
import type { Gap } from './finding.ts';
import { parseLayout, type PeLayout } from './pe/parse.ts';
import { examineScope } from './pe/stubs/scope.ts';

const CHUNK_BYTES = 4 * MIB;
/** How far behind "MZ" a PE header is looked for. Linkers put it within a few hundred bytes. */
const LOOK_AHEAD_BYTES = 4 * KIB;
const MAX_CANDIDATES = 4096;
const PE_POINTER = 0x3c;
const PE_SIGNATURE = 0x4550;
const MZ = 0x5a4d;
const ARCHIVE_START_BYTES = 12;

/** Zip, 7z, RAR, cabinet and compound file, each long enough not to turn up by chance. */
const ARCHIVE_START =
  // eslint-disable-next-line no-control-regex
  /^(PK\x03\x04[\x0a-\x3f][\0\x03]..[\0-\x63]\0|7z\xbc\xaf'\x1c\0|Rar!\x1a\x07[\0\x01]|MSCF\0\0\0\0|\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1)/s;
/** The first two bytes of a program, and of each of those. */
const FIRST_PAIRS = magic('MZPK7zRaMS\xd0\xcf');

function startsArchive(bytes: Uint8Array): boolean {
  return ARCHIVE_START.test(asText(bytes.subarray(0, ARCHIVE_START_BYTES)));
}

function startsProgram(bytes: Uint8Array): boolean {
  if (bytes.length < PE_POINTER + 4) return false;
  const view = viewOf(bytes);
  const header = view.getUint32(PE_POINTER, true);
  return header + 4 <= bytes.length && view.getUint32(header, true) === PE_SIGNATURE;
}

/** Calls `use` for each place before `until` where one of the first pairs starts. */
function eachPair(bytes: Uint8Array, until: number, use: (place: number) => void): void {
  const { findPair } = kernels();
  const count = FIRST_PAIRS.length / 2;
  withState(FIRST_PAIRS, () =>
    eachBlock(bytes.subarray(0, until + 1), (length, offset) => {
      for (let at = Number(offset === 0); (at = findPair(at, length, count)) >= 0; at++)
        use(offset + at - 1);
    }),
  );
}

interface Candidate {
  offset: number;
  isProgram: boolean;
}

async function* candidates(source: ByteSource, range: ByteRange): AsyncGenerator<Candidate> {
  for (let start = range.offset; start < endOf(range); start += CHUNK_BYTES) {
    const left = endOf(range) - start;
    const bytes = await source.read(start, Math.min(left, CHUNK_BYTES + LOOK_AHEAD_BYTES));
    const until = Math.min(bytes.length - 1, CHUNK_BYTES);
    const found: Candidate[] = [];
    eachPair(bytes, until, (i) => {
      const ahead = bytes.subarray(i, i + LOOK_AHEAD_BYTES);
      const isProgram = (ahead[0] | (ahead[1] << 8)) === MZ;
      if (isProgram ? startsProgram(ahead) : startsArchive(ahead))
        found.push({ offset: start + i, isProgram });
    });
    yield* found;
  }
}

async function layoutOf(source: ByteSource): Promise<PeLayout | null> {
  const layout = await parseLayout(source).catch(damageOnly);
  if (layout instanceof DamageError) return null;
  return layout?.regions.some(({ kind }) => kind === 'section') ? layout : null;
}

/** Where a program ends by its own account, without what follows it. */
function ownSize({ regions }: PeLayout): number {
  return Math.max(...regions.filter(({ kind }) => kind !== 'overlay').map(endOf));
}

export interface CarveOptions {
  /**
   * `loose` is for bytes that belong to nothing, such as appended data: archives count too, and a
   * program may be cut short. `tight` is for a program's own code and data, where only a whole
   * program counts, since the code that handles a format holds its marks.
   */
  fit: 'loose' | 'tight';
  /** The length of a file at that offset, where a table such as the resources' states it. */
  statedSize?(offset: number): Promise<number | undefined>;
}

/** The length of the file that starts `rest`, or 0 if none does. */
async function lengthOf(rest: ByteSource, isProgram: boolean, isLoose: boolean): Promise<number> {
  // An archive, like an installer, finds its own end and answers for what follows it.
  if (!isProgram) return isLoose ? rest.size : 0;
  const layout = await layoutOf(rest);
  if (!layout || (!isLoose && layout.missingBytes > 0)) return 0;
  return isLoose && (await examineScope(rest, layout)).stub ? rest.size : ownSize(layout);
}

export async function* carve(
  source: ByteSource,
  range: ByteRange,
  { fit, statedSize }: CarveOptions,
): AsyncGenerator<ByteRange | Gap> {
  let [searchFrom, tried] = [range.offset, 0];
  for await (const { offset, isProgram } of candidates(source, range)) {
    if (offset < searchFrom) continue;
    if (++tried > MAX_CANDIDATES) {
      return yield { code: 'limit', limit: 'embedded-headers', max: MAX_CANDIDATES };
    }
    const rest = sliceOf(source, { offset, size: endOf(range) - offset });
    const size = Math.max(
      (await statedSize?.(offset)) ?? 0,
      await lengthOf(rest, isProgram, fit === 'loose'),
    );
    if (size > 0) yield { offset, size };
    searchFrom = offset + size;
    if (searchFrom >= endOf(range)) return;
  }
}
