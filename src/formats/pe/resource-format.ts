// How resources are named, and the standard types that are looked for.
export const ICON = 3;
export const RAW_DATA = 10;
export const ICON_GROUP = 14;
export const VERSION_INFO = 16;
export const MANIFEST = 24;

/** A resource's type or name. */
export type Key = number | string;
