// Reads the TLS callbacks, which run before the entry point.
import { DamageError } from '../../../bytes/damage.ts';
import { readUnsigned, type Headers } from '../headers.ts';
import type { Image } from '../image.ts';
import { MAX_TLS_CALLBACKS } from './limits.ts';

const CALLBACKS_FIELD = 3;

/** Appends to `callbacks` as it goes, so that damage further on keeps what came before it. */
export async function readCallbacks(
  image: Image,
  { format, optional, directories }: Headers,
  callbacks: number[],
): Promise<void> {
  if (!directories.tls) return;
  const width = format === 'PE32+' ? 8 : 4;
  /** The directory holds virtual addresses. Null for none. */
  const rvaAt = async (rva: number): Promise<number | null> => {
    const address = readUnsigned(await image.view(rva, width), 0, width);
    if (address === 0) return null;
    if (address < optional.ImageBase) throw new DamageError('bad-pointer');
    return address - optional.ImageBase;
  };
  const list = await rvaAt(directories.tls.address + CALLBACKS_FIELD * width);
  while (list !== null) {
    const callback = await rvaAt(list + callbacks.length * width);
    if (callback === null) return;
    if (callbacks.length === MAX_TLS_CALLBACKS) {
      throw new DamageError('too-many-entries');
    }
    callbacks.push(callback);
  }
}
