// Where the kernels find their input. They keep nothing between calls, so that files can take turns.

/** Small enough to stay in the processor's cache. */
export const BLOCK_BYTES = 65_536;
/** The bytes that come before a block in its file lie before it here too. */
export const LEAD_BYTES = 256;
/** A vector may be read past a block's end. */
const SLACK_BYTES = 64;

export const BLOCK = memory.data(LEAD_BYTES + BLOCK_BYTES + SLACK_BYTES, 16) + LEAD_BYTES;
/** For a kernel's counts and other state, which its caller copies in and out. */
export const STATE = memory.data(16_384, 16);

/**
 * For work in two steps. Many virtual machines make each load wait until the addresses of all earlier
 * stores are known. So a first step looks things up and stores them in order, and a second one counts.
 */
export const BATCH_BYTES = 1024;
export const BATCH = memory.data(8 * BATCH_BYTES + SLACK_BYTES, 16);

/** Zeros that are never freed. */
export function reserve(bytes: i32): usize {
  return heap.alloc(bytes);
}
