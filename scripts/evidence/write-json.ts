// Writes generated JSON into the source tree.
import { writeFormatted } from '../../training/write-formatted.ts';

export const writeJson = (path: string, value: unknown): Promise<void> =>
  writeFormatted(path, JSON.stringify(value));
