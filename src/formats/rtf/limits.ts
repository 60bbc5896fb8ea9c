// Ceilings on what an RTF file can cost, beside those of every document.

/** Groups inside one another. */
export const MAX_GROUP_DEPTH = 100_000;
