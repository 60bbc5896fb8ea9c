/** Ceilings on what a file can make the parser do. docs/limits.md lists them. */
export const MAX_SECTIONS = 2048;
export const MAX_LIBRARIES = 4096;
export const MAX_IMPORTS = 65_536;
export const MAX_EXPORTS = 65_536;
export const MAX_NAME_BYTES = 512;
export const MAX_TABLE_BYTES = 32 * 1024 * 1024;
