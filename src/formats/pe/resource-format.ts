// The constants of the resource tree's layout.
export const RAW_DATA = 10;
export const VERSION_INFO = 16;
export const MANIFEST = 24;

export const DIRECTORY_BYTES = 16;
export const ENTRY_BYTES = 8;
/** Marks an entry's key as a name, and its target as a further directory. */
export const HIGH_BIT = 0x8000_0000;

/** A resource's type or name. */
export type Key = number | string;

/** Those with names and those with numbers. */
export function entryCount(directory: DataView): number {
  return directory.getUint16(12, true) + directory.getUint16(14, true);
}
