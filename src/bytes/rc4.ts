// RC4, which old documents and installers use. It is broken, so neither @noble/ciphers nor WebCrypto has it.

/** `discarded` bytes of the key stream are dropped first. */
export function rc4(key: Uint8Array, bytes: Uint8Array, discarded = 0): Uint8Array {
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
  const next = (): number => {
    i = (i + 1) & 255;
    j = (j + state[i]) & 255;
    swap();
    return state[(state[i] + state[j]) & 255];
  };
  for (let n = 0; n < discarded; n++) next();
  return bytes.map((byte) => byte ^ next());
}
