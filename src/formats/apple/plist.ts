// Apple's property lists, in any of their three forms.
import { parse } from '@plist/parse';
import { isRecord, type Settings } from '../settings.ts';
import { MAX_PLIST_BYTES } from './limits.ts';

/** Null if it is damaged, too large or no dictionary. */
export function parsePlist(bytes: Uint8Array): Settings | null {
  if (bytes.length > MAX_PLIST_BYTES) return null;
  try {
    const value: unknown = parse(new Uint8Array(bytes).buffer);
    return isRecord(value) ? value : null;
  } catch {
    return null;
  }
}
