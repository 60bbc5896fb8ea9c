// Reads one stream of a compound file into memory.
import { entryNamed, type CompoundStorage } from '../../bytes/compound-file.ts';
import type { DocumentSurvey } from '../document/survey.ts';

/** Null if the storage has no stream of that name. */
export async function streamBytes(
  storage: CompoundStorage,
  name: string,
  survey: DocumentSurvey,
): Promise<Uint8Array | null> {
  const entry = entryNamed(storage, name);
  if (entry?.kind !== 'stream') return null;
  const source = entry.open();
  survey.checkPartSize(source.size);
  return source.read(0, source.size);
}
