// Reads a version resource.
import { viewOf, wideText } from '../../../bytes/bytes.ts';
import { DamageError, type Damage } from '../../../bytes/damage.ts';
import type { VersionInfo } from './evidence.ts';
import { MAX_VERSION_STRINGS } from './limits.ts';

const BLOCK_HEADER_BYTES = 6;
const FIXED_SIGNATURE = 0xfeef04bd;
const FIXED_BYTES = 24;

/** A version resource is a tree of these: a length, a key, a value, and further blocks. */
interface Block {
  key: string;
  valueBytes: number;
  /** The value, and the blocks inside. */
  body: Uint8Array;
}

const aligned = (offset: number): number => Math.ceil(offset / 4) * 4;

function textOf(bytes: Uint8Array): string {
  return wideText(bytes.subarray(0, bytes.length & ~1)).split('\0', 1)[0];
}

function* blocksIn(bytes: Uint8Array): Generator<Block> {
  const view = viewOf(bytes);
  for (let at = 0; at + BLOCK_HEADER_BYTES <= bytes.length;) {
    const length = view.getUint16(at, true);
    if (length < BLOCK_HEADER_BYTES) return;
    const block = bytes.subarray(at, at + length);
    const key = textOf(block.subarray(BLOCK_HEADER_BYTES));
    const body = block.subarray(aligned(BLOCK_HEADER_BYTES + 2 * (key.length + 1)));
    yield { key, valueBytes: view.getUint16(at + 2, true), body };
    at += aligned(length);
  }
}

function fixedVersion(fixed: DataView, offset: number): string | null {
  if (fixed.byteLength < FIXED_BYTES || fixed.getUint32(0, true) !== FIXED_SIGNATURE) return null;
  return [2, 0, 6, 4].map((part) => fixed.getUint16(offset + part, true)).join('.');
}

/** Where it comes in several languages, each string is taken from the first that has it. */
export function parseVersion(bytes: Uint8Array, damage: Damage[] = []): VersionInfo {
  const [root] = blocksIn(bytes);
  if (root?.key !== 'VS_VERSION_INFO') throw new DamageError('invalid');
  const strings = new Map<string, string>();
  for (const part of blocksIn(root.body.subarray(aligned(root.valueBytes)))) {
    if (part.key !== 'StringFileInfo') continue;
    for (const language of blocksIn(part.body)) {
      // Tools disagree on the unit of a value's length, so the value is read up to its end mark.
      for (const { key, body } of blocksIn(language.body)) {
        const value = textOf(body).trim();
        if (value !== '' && !strings.has(key)) strings.set(key, value);
      }
    }
  }
  if (strings.size > MAX_VERSION_STRINGS) {
    damage.push({ fault: 'too-many-entries', part: 'version-info', listed: MAX_VERSION_STRINGS });
  }
  const fixed = viewOf(root.body.subarray(0, root.valueBytes));
  return {
    fileVersion: fixedVersion(fixed, 8),
    productVersion: fixedVersion(fixed, 16),
    strings: [...strings].slice(0, MAX_VERSION_STRINGS).map(([name, value]) => ({ name, value })),
  };
}
