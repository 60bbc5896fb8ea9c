// Checks a 64-bit program's unwind data as pefile does, for its warnings.
import { viewOf } from '../../../bytes/bytes.ts';
import { MAX_NAME_BYTES, MAX_TABLE_BYTES, type Cut } from '../../../bytes/reader.ts';
import type { Directory } from '../../../formats/pe/headers.ts';
import type { PefileImage } from './image.ts';
import type { Warning } from './warnings.ts';

const MACHINES = [0x8664, 0x200];
const FUNCTION_BYTES = 12;
const HEADER_BYTES = 4;
const CHAINED = 4;
const ALLOCATE_LARGE = 1;
const EPILOGUE = 6;
/** The two-byte slots that each operation takes; 0 for one that pefile does not know. */
const SLOTS = [1, 2, 1, 1, 2, 3, 1, 0, 2, 3, 1, 0, 0, 0, 0, 0];

/** A warning, the start of the function that the data chains to, or nothing. */
const checkUnwindInfo: Cut<Warning | number | undefined> = (page, start, length) => {
  if (length < HEADER_BYTES) return 'directoryFailed';
  const version = page[start] & 7;
  const flags = page[start] >> 3;
  const count = page[start + 2];
  const handler = HEADER_BYTES + 2 * ((count + 1) & ~1);
  if (handler + (flags === 0 ? 0 : 4) > length) return undefined;
  if (version !== 1 && version !== 2) return 'unwindVersion';
  for (let slot = 0, epilogues = 0; slot < count;) {
    const code = page[start + HEADER_BYTES + 2 * slot + 1];
    const operation = code & 0xf;
    if (SLOTS[operation] === 0) return 'unknownUnwindCode';
    slot += SLOTS[operation];
    if (operation === ALLOCATE_LARGE && code >> 4 !== 0) slot++;
    if (operation === EPILOGUE && epilogues++ === 0 && !(code & 0x10)) slot++;
  }
  return flags & CHAINED ? viewOf(page).getUint32(start + handler, true) : undefined;
};

export async function checkExceptions(image: PefileImage, directory: Directory): Promise<unknown> {
  const wanted = Math.floor(Math.min(directory.size, MAX_TABLE_BYTES) / FUNCTION_BYTES);
  if (wanted === 0 || !MACHINES.includes(image.headers.coff.Machine)) return;
  const bytes = await image.bytes(directory.address, wanted * FUNCTION_BYTES);
  if (!bytes) return image.warn('directoryFailed');
  const table = viewOf(bytes);

  /** For each function that chained data points to: whether one piece of such data is used twice. */
  const targets = new Map<number, boolean>();
  const chained = new Set<number>();
  let end = 0;
  for (; end < wanted * FUNCTION_BYTES; end += FUNCTION_BYTES) {
    if (end + FUNCTION_BYTES > bytes.length) {
      image.warn('corruptHeader');
      break;
    }
    const rva = table.getUint32(end + 8, true);
    if (rva & 1) continue;
    const place = image.locate(rva);
    if (!place) return image.warn('directoryFailed');
    const length = Math.min(place.size, MAX_NAME_BYTES);
    const soon = image.reader.lookUp(place.offset, length, checkUnwindInfo);
    const found = soon instanceof Promise ? await soon : soon;
    if (typeof found === 'string') {
      image.warn(found);
      if (found === 'directoryFailed') return;
      break;
    }
    if (found === undefined) continue;
    targets.set(found, targets.get(found) || chained.has(rva));
    chained.add(rva);
  }

  for (let at = 0; at < end && targets.size > 0; at += FUNCTION_BYTES) {
    const start = table.getUint32(at, true);
    if (targets.get(start)) image.warn('unwindChainShared');
    targets.delete(start);
  }
  if (targets.size > 0) image.warn('unwindChainBroken');
}
