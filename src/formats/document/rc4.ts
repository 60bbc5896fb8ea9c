// RC4, which old documents use. It is broken, so neither @noble/ciphers nor WebCrypto has it.

export function rc4(key: Uint8Array, bytes: Uint8Array): Uint8Array {
  const state = new Uint8Array(256).map((_, i) => i);
  let [i, j] = [0, 0];
  const swap = (): void => {
    const held = state[i];
    state[i] = state[j];
    state[j] = held;
  };
  for (; i < 256; i++) {
    j = (j + state[i] + key[i % key.length]) & 255;
    swap();
  }
  i = j = 0;
  return bytes.map((byte) => {
    i = (i + 1) & 255;
    j = (j + state[i]) & 255;
    swap();
    return byte ^ state[(state[i] + state[j]) & 255];
  });
}
