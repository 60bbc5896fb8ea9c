// Units of bytes.
export const KIB = 1024;
export const MIB = 1024 * KIB;
