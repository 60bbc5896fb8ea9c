// Undoes the rewriting of x86 calls and jumps by which Inno Setup helps its compression.

const [CALL, JUMP] = [0xe8, 0xe9];

/** In place. `offset` is where these bytes lie in their file. */
export function restoreCalls(bytes: Uint8Array, offset = 0): void {
  for (let at = 0; at + 4 < bytes.length; at++) {
    if (bytes[at] !== CALL && bytes[at] !== JUMP) continue;
    const high = bytes[at + 4];
    if (high === 0 || high === 0xff) {
      // The low three bytes count from the file's start, and the sign was folded into them.
      const target = bytes[at + 1] | (bytes[at + 2] << 8) | (bytes[at + 3] << 16);
      const distance = target - (offset + at + 5);
      bytes[at + 1] = distance;
      bytes[at + 2] = distance >> 8;
      bytes[at + 3] = distance >> 16;
      if (distance & 0x800000) bytes[at + 4] = ~high;
    }
    at += 4;
  }
}
