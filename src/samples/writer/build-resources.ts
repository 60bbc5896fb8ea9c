// Writes resource trees and version information for samples and fixtures.
import { concat, words } from './build-pe.ts';

export interface ResourceSpec {
  type: number | string;
  name: number;
  data: Uint8Array;
}

const ENGLISH = 0x409;
const HIGH_BIT = 0x8000_0000;
const DIRECTORY_BYTES = 16;
const ENTRY_BYTES = 8;
/** Under each type lie a directory of one name, a directory of one language and a leaf. */
const BRANCH_BYTES = 2 * (DIRECTORY_BYTES + ENTRY_BYTES) + 16;

export function utf16(text: string): Uint8Array {
  return words(
    2,
    [...text].map((character) => character.charCodeAt(0)),
  );
}

function padded(bytes: Uint8Array): Uint8Array {
  return concat(bytes, new Uint8Array(-bytes.length & 3));
}

/** A resource directory of [key, target] entries. */
export function resourceDirectory(entries: [number, number][]): Uint8Array {
  const named = entries.filter(([key]) => key >= HIGH_BIT).length;
  const counts = words(2, [named, entries.length - named]);
  return concat(new Uint8Array(12), counts, words(4, entries.flat()));
}

/** A resource section at `rva`, with one resource for each type. */
export function buildResources(rva: number, resources: ResourceSpec[]): Uint8Array {
  const branchAt = (i: number): number =>
    DIRECTORY_BYTES + resources.length * ENTRY_BYTES + i * BRANCH_BYTES;
  const tail: Uint8Array[] = [];
  const append = (bytes: Uint8Array): number => {
    const at = tail.reduce((sum, { length }) => sum + length, branchAt(resources.length));
    tail.push(padded(bytes));
    return at;
  };
  const types = resources.map(({ type }, i): [number, number] => [
    typeof type === 'number'
      ? type
      : HIGH_BIT + append(concat(words(2, [type.length]), utf16(type))),
    HIGH_BIT + branchAt(i),
  ]);
  const step = DIRECTORY_BYTES + ENTRY_BYTES;
  const branches = resources.map(({ name, data }, i) =>
    concat(
      resourceDirectory([[name, HIGH_BIT + branchAt(i) + step]]),
      resourceDirectory([[ENGLISH, branchAt(i) + 2 * step]]),
      words(4, [rva + append(data), data.length, 0, 0]),
    ),
  );
  return concat(resourceDirectory(types), ...branches, ...tail);
}

function versionBlock(key: string, value: string | Uint8Array, ...inner: Uint8Array[]): Uint8Array {
  const isText = typeof value === 'string';
  const bytes = isText ? utf16(value && `${value}\0`) : value;
  const head = words(2, [0, isText ? bytes.length / 2 : bytes.length, Number(isText)]);
  const block = concat(padded(concat(head, utf16(`${key}\0`))), bytes, ...inner.map(padded));
  block.set(words(2, [block.length]));
  return block;
}

export function buildVersion(version: number[], strings: Record<string, string>): Uint8Array {
  const [major, minor, build, revision] = version;
  const number = words(2, [minor, major, revision, build]);
  const [signature, layoutVersion, forWindowsNt, application] = [0xfeef04bd, 0x10000, 0x40004, 1];
  const fixed = concat(
    words(4, [signature, layoutVersion]),
    number,
    number,
    words(4, [0, 0, forWindowsNt, application, 0, 0, 0]),
  );
  const entries = Object.entries(strings).map(([key, value]) => versionBlock(key, value));
  const table = versionBlock('040904b0', '', ...entries);
  return versionBlock('VS_VERSION_INFO', fixed, versionBlock('StringFileInfo', '', table));
}
