// A file from inside another is saved under its hash, and never under the name that it came with.
import { quarantine } from '../formats/archive/quarantine.ts';
import { extensionOf } from '../formats/names.ts';
import type { Report } from './report.ts';
import { isFlagged } from './tally.ts';

const HASH_DIGITS = 16;

export async function prepareForSaving(
  { file, verdict }: Report,
  bytes: Blob,
): Promise<{ name: string; content: Blob }> {
  const stem = file.sha256?.slice(0, HASH_DIGITS) ?? 'unchecked';
  if (isFlagged(verdict.level)) {
    return {
      name: `${stem}-password-infected.zip`,
      content: await quarantine(`${stem}.bin`, bytes),
    };
  }
  // Only what was found harmless keeps an extension that would open it.
  const extension = extensionOf(file.name);
  const keepsExtension = verdict.level === 'no-signs' && /^\w{1,8}$/.test(extension);
  return { name: `${stem}.${keepsExtension ? extension : 'bin'}`, content: bytes };
}
