// Counts TLSH's triplets in each window of five bytes.
import { BATCH, BATCH_BYTES, BLOCK, STATE } from './memory';

// prettier-ignore
/** Pearson's permutation of 1990, which the digest is defined by. */
const PEARSON = memory.data<u8>([
  1, 87, 49, 12, 176, 178, 102, 166, 121, 193, 6, 84, 249, 230, 44, 163, 14, 197, 213, 181, 161, 85,
  218, 80, 64, 239, 24, 226, 236, 142, 38, 200, 110, 177, 104, 103, 141, 253, 255, 50, 77, 101, 81,
  18, 45, 96, 31, 222, 25, 107, 190, 70, 86, 237, 240, 34, 72, 242, 20, 214, 244, 227, 149, 235, 97,
  234, 57, 22, 60, 250, 82, 175, 208, 5, 127, 199, 111, 62, 135, 248, 174, 169, 211, 58, 66, 154,
  106, 195, 245, 171, 17, 187, 182, 179, 0, 243, 132, 56, 148, 75, 128, 133, 158, 100, 130, 126, 91,
  13, 153, 246, 216, 219, 119, 68, 223, 78, 83, 88, 201, 99, 122, 11, 92, 32, 136, 114, 52, 10, 138,
  30, 48, 183, 156, 35, 61, 26, 143, 74, 251, 94, 129, 162, 63, 152, 170, 7, 115, 167, 241, 206, 3,
  150, 55, 59, 151, 220, 90, 53, 23, 131, 125, 173, 15, 238, 79, 95, 89, 16, 105, 137, 225, 224,
  217, 160, 37, 123, 118, 73, 2, 157, 46, 116, 9, 145, 134, 228, 207, 212, 202, 215, 69, 229, 27,
  188, 67, 124, 168, 252, 42, 4, 29, 108, 21, 247, 19, 205, 39, 203, 233, 40, 186, 147, 198, 192,
  155, 33, 164, 191, 98, 204, 165, 180, 117, 76, 140, 36, 210, 172, 41, 54, 159, 8, 185, 232, 113,
  196, 231, 47, 146, 120, 51, 65, 28, 144, 254, 221, 93, 189, 194, 139, 112, 43, 71, 109, 184, 209,
]);

export function pearson(byte: u32): u32 {
  return load<u8>(byte, PEARSON);
}

/** For each byte, eight bytes: the hash so far under each of these salts. The last is the checksum's. */
const SALTS = memory.data<u8>([2, 3, 5, 7, 11, 13, 0, 0]);
const SALTED = memory.data(8 * 256, 16);
for (let i: u32 = 0; i < 8 * 256; i++) {
  store<u8>(SALTED + i, pearson(pearson(load<u8>(SALTS + (i & 7))) ^ (i >> 3)));
}

const CHECKSUM = STATE + 6 * 1024;

/** Writes eight bytes to the batch for each window: the hash of each of its six triplets. */
function hashWindows(start: usize, end: usize): void {
  let checksum = load<u32>(CHECKSUM);
  for (let at = start - 4, out = BATCH; at < end - 4; at++, out += 8) {
    const salted: usize = (<u32>load<u8>(at, 4)) << 3;
    const a: u32 = load<u8>(at, 3);
    const b: u32 = load<u8>(at, 2);
    const c: u32 = load<u8>(at, 1);
    const d: u32 = load<u8>(at);
    checksum = pearson(pearson(load<u8>(salted, SALTED + 6) ^ a) ^ checksum);
    store<u8>(out, pearson(load<u8>(salted, SALTED) ^ a) ^ b);
    store<u8>(out, pearson(load<u8>(salted, SALTED + 1) ^ a) ^ c, 1);
    store<u8>(out, pearson(load<u8>(salted, SALTED + 2) ^ b) ^ c, 2);
    store<u8>(out, pearson(load<u8>(salted, SALTED + 3) ^ b) ^ d, 3);
    store<u8>(out, pearson(load<u8>(salted, SALTED + 4) ^ a) ^ d, 4);
    store<u8>(out, pearson(load<u8>(salted, SALTED + 5) ^ c) ^ d, 5);
  }
  store<u32>(CHECKSUM, checksum);
}

/** Each triplet has its own 256 counts, so that it does not wait for another's. */
function countHashes(windows: usize): void {
  let next = load<u64>(BATCH);
  for (let at = BATCH, end = BATCH + (windows << 3); at < end; at += 8) {
    const low = <u32>next;
    const high = <u32>(next >> 32);
    next = load<u64>(at, 8);
    const first = (low << 2) & 0x3fc;
    const second = (low >> 6) & 0x3fc;
    const third = (low >> 14) & 0x3fc;
    const fourth = (low >> 22) & 0x3fc;
    const fifth = (high << 2) & 0x3fc;
    const sixth = (high >> 6) & 0x3fc;
    store<i32>(first, load<i32>(first, STATE) + 1, STATE);
    store<i32>(second, load<i32>(second, STATE + 1024) + 1, STATE + 1024);
    store<i32>(third, load<i32>(third, STATE + 2048) + 1, STATE + 2048);
    store<i32>(fourth, load<i32>(fourth, STATE + 3072) + 1, STATE + 3072);
    store<i32>(fifth, load<i32>(fifth, STATE + 4096) + 1, STATE + 4096);
    store<i32>(sixth, load<i32>(sixth, STATE + 5120) + 1, STATE + 5120);
  }
}

/**
 * For the windows that end from `start` on. The state is six sets of counts, and the checksum. They
 * are by the hash before its last step, which is the same for all and is left to the caller.
 */
export function countTlshTriplets(start: i32, length: i32): void {
  for (let from = start; from < length; from += BATCH_BYTES) {
    const windows = min(BATCH_BYTES, length - from);
    hashWindows(BLOCK + from, BLOCK + from + windows);
    countHashes(windows);
  }
}
