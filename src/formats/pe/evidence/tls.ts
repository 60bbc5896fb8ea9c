// Reads the TLS callbacks, which run before the entry point.
import { DamageError } from '../../../bytes/damage.ts';
import { countOf } from '../../../common/format.ts';
import { readUnsigned, type Headers } from '../headers.ts';
import type { Image } from '../image.ts';
import type { Tls } from './evidence.ts';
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

export function describeTls({ directories }: Headers, callbacks: number[]): Tls | null {
  if (!directories.tls) return null;
  const summary =
    callbacks.length === 0
      ? 'It keeps data for each thread, and lists no code to run before its entry point.'
      : `It runs ${countOf(callbacks.length, 'function')} before its entry point. Compilers add these routinely; malware uses them to get ahead of a debugger.`;
  return { callbacks, summary };
}
