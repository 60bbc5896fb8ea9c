// Opens an archive: finds the way to read it, and the password of its directory if it has one.
import type { ByteSource } from '../../bytes/byte-source.ts';
import type { Context } from '../format.ts';
import { passwordSwitches } from './passwords.ts';
import { listMembers, type Listing, type ListingFailure } from './seven-zip/listing.ts';
import { decodeZipNames } from './zip-names.ts';

export interface Archive extends Listing {
  source: ByteSource;
  /** 7-Zip's switches for its type, and for the passwords worth trying, the likeliest first. */
  typeSwitches: string[];
  passwords: Uint8Array[];
}

/** Lets 7-Zip find the type, and go down through a disk's partition to its files. */
export const ANY_TYPE = '*';
/** On NTFS, and in RAR and WIM, a file can have further streams of data. */
const WITH_ALTERNATE_STREAMS = '-sns';

/** `types` are 7-Zip's names for the ways to try. */
export async function openArchive(
  source: ByteSource,
  types: string[],
  { unpacker, passwords: given }: Context,
): Promise<Archive | ListingFailure> {
  for (const type of types) {
    const typeSwitches = [WITH_ALTERNATE_STREAMS, ...(type === ANY_TYPE ? [] : [`-t${type}`])];
    const passwords = passwordSwitches(given, type === 'zip');
    const listing = await listMembers(source, typeSwitches, unpacker);
    if (typeof listing !== 'string') {
      const archive = { ...listing, source, typeSwitches, passwords };
      if (type === 'zip') await decodeZipNames(archive);
      return archive;
    }
    if (listing === 'stalled') return listing;
    if (listing === 'unreadable') continue;
    for (const password of passwords) {
      const unlocked = await listMembers(source, [...typeSwitches, password], unpacker);
      if (unlocked === 'stalled') return unlocked;
      if (typeof unlocked === 'string') continue;
      return { ...unlocked, source, typeSwitches, passwords: [password] };
    }
    return 'locked';
  }
  return 'unreadable';
}
