// Builds inert Windows shortcuts, for the tour and for tests.
import { magic } from '../bytes/bytes.ts';
import { concat, words } from './writer/build-pe.ts';

const CLASS_ID = magic('\x01\x14\x02\0\0\0\0\0\xc0\0\0\0\0\0\0F');
const FLAGS = { relativePath: 0x8, arguments: 0x20, icon: 0x40, unicode: 0x80 };

export interface ShortcutSpec {
  target: string;
  arguments?: string;
  icon?: string;
  isMinimised?: boolean;
}

export const utf16 = (text: string): Uint8Array =>
  words(
    2,
    Array.from({ length: text.length }, (_, i) => text.charCodeAt(i)),
  );

/** As PowerShell's -EncodedCommand takes it. */
export const encodedCommand = (command: string): string =>
  btoa(String.fromCharCode(...utf16(command)));

export function buildShortcut({
  target,
  arguments: given = '',
  icon = '',
  isMinimised,
}: ShortcutSpec): Uint8Array {
  const flags = Object.values(FLAGS).reduce((all, flag) => all | flag);
  return concat(
    words(4, [0x4c]),
    CLASS_ID,
    words(4, [flags, 0, 0, 0, 0, 0, 0, 0, 0, 0, isMinimised ? 7 : 1, 0, 0, 0]),
    ...[target, given, icon].flatMap((text) => [words(2, [text.length]), utf16(text)]),
    words(4, [0]),
  );
}
