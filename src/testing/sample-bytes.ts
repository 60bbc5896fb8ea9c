/** Noise, stripes, zeros and a ramp in turn; scripts/reference/features.py makes the same. */
export function sampleBytes(size: number): Uint8Array {
  const textures: ((i: number) => number)[] = [
    (i) => Math.imul(Math.imul(i, 2654435761), Math.imul(i, 2654435761)) >>> 24,
    (i) => (Math.floor(i / 16) % 2) * 200 + 9,
    () => 0,
    (i) => Math.floor(i / 3) % 256,
  ];
  return new Uint8Array(size).map((_, i) => textures[Math.floor((i * 7) / size) % 4](i));
}
