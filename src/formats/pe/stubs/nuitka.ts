// Finds the payload that Nuitka 4 links into its one-file program, among the program's own data.
import { asText } from '../../../bytes/bytes.ts';
import { KIB } from '../../../common/sizes.ts';
import { isExecutable } from '../sections.ts';
import type { PayloadCheck } from './payloads.ts';

/** The stock program's own data, which lies before and after the payload. */
export const NUITKA_DATA_BYTES = 192 * KIB;
export const NUITKA_MARK = 'NUITKA_ONEFILE_PARENT';
/** "KAY" and a zstd frame; or "KA", "X" or "Y", and the first file's name in UTF-16. */
const PAYLOAD_START = /KAY\(\xb5\/\xfd|KA[XY](?:[ -~]\0){4}/;
const PROGRAM_START = 'This program cannot be run';

export const linkedNuitkaPayload: PayloadCheck = async (probe) => {
  const [largest, second] = probe.layout.sections
    .filter((section) => !isExecutable(section) && section.name !== '.rsrc')
    .sort((a, b) => b.rawSize - a.rawSize);
  if (!second || second.rawSize > NUITKA_DATA_BYTES) return false;
  const read = async (offset: number, size: number): Promise<string> =>
    asText(await probe.bytes(offset, size));
  const edge = Math.min(largest.rawSize, NUITKA_DATA_BYTES);
  const start = await read(largest.offset, edge);
  const payloadAt = start.search(PAYLOAD_START);
  // A program that only holds a copy of a Nuitka program has that copy's header before the payload.
  if (payloadAt < 0 || start.slice(0, payloadAt).includes(PROGRAM_START)) return false;
  const end = await read(largest.offset + largest.rawSize - edge, edge);
  const text = start + end + (await read(second.offset, second.rawSize));
  return text.includes(NUITKA_MARK) || text.includes([...NUITKA_MARK].join('\0'));
};
