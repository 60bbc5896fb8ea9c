// prettier-ignore
/** The smallest module that uses a SIMD instruction. */
const SIMD_PROBE = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11,
);

/** The name of a required feature that this browser lacks, if any. */
export function missingFeature(): string | null {
  if (typeof Worker === 'undefined') return 'Web Workers';
  if (typeof WebAssembly === 'undefined') return 'WebAssembly';
  return WebAssembly.validate(SIMD_PROBE) ? null : 'WebAssembly SIMD';
}
