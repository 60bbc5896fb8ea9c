// The loops that visit every byte or pixel, in AssemblyScript. The build compiles them to WebAssembly,
// and src/bytes/kernels.ts calls them. A `usize` is an address in the module's memory.
export { BLOCK, BLOCK_BYTES, LEAD_BYTES, reserve, STATE } from './memory';
export { addByteCounts, addColumnSums } from './counts';
export { addGram, findGrams, findPairGrams, GRAM_FILTER_BYTES, gramKey } from './grams';
export { countMasked } from './masked';
export { findPair } from './pairs';
export { findSsdeepCuts, hashSsdeepPieces, rollingHash } from './ssdeep';
export { countEdgeDirections, sumBestWindows } from './tamura';
export { countTlshTriplets, pearson } from './tlsh';
