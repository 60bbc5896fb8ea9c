import type { ByteSource } from './byte-source.ts';

/** A file in a folder or an archive, which is opened only when its turn comes. */
export interface Entry {
  /** With forward slashes. */
  path: string;
  size: number;
  /** Rejects with an InputError if the file cannot be read. */
  open<T>(use: (source: ByteSource) => Promise<T>): Promise<T>;
}
