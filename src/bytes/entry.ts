// A file that is yet to be opened.
import { blobSource, type ByteSource } from './byte-source.ts';

/** A file in a folder or an archive, which is opened only when its turn comes. */
export interface Entry {
  /** With forward slashes. */
  path: string;
  /** The name of the file that it was taken out of, if any. */
  parent?: string;
  size: number;
  /** Rejects with an InputError if the file cannot be read. */
  open<T>(use: (source: ByteSource) => Promise<T>): Promise<T>;
}

/** A file that the user handed to the page, with its path inside the folder that it came in. */
export interface PickedFile {
  path: string;
  parent?: string;
  file: Blob;
}

export function blobEntry({ path, file }: PickedFile): Entry {
  return { path, size: file.size, open: (use) => use(blobSource(file)) };
}
