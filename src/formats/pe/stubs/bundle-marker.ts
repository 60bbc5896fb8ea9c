// The marker in a .NET application host that says where its bundle's manifest lies.
import { asText, magic, viewOf } from '../../../bytes/bytes.ts';
import { KIB } from '../../../common/sizes.ts';
import type { Probe } from './probe.ts';

/** The host keeps the manifest's offset in the eight bytes before this. */
export const BUNDLE_MARKER = magic(
  '\x8b\x12\x02\xb9\x6a\x61\x20\x38\x72\x7b\x93\x02\x14\xd7\xa0\x32\x13\xf5\xb9\xe6\xef\xae\x33\x18\xee\x3b\x2d\xce\x24\xb3\x6a\xae',
);
/** The largest host has a tenth as much data. */
const MAX_SEARCHED_BYTES = 512 * KIB;

/** 0 for a host with no bundle. */
export async function bundleManifestOffset(probe: Probe): Promise<number> {
  const data = probe.layout.sections.find(({ name }) => name === '.data');
  if (!data) return 0;
  const bytes = await probe.bytes(data.offset, Math.min(data.rawSize, MAX_SEARCHED_BYTES));
  const at = asText(bytes).indexOf(asText(BUNDLE_MARKER), 8);
  return at < 0 ? 0 : Number(viewOf(bytes).getBigUint64(at - 8, true));
}
