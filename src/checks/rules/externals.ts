// The external variables that public rule sets expect, with the meanings that LOKI and THOR give them.
import { asText } from '../../bytes/bytes.ts';

const FILE_TYPES = Object.entries({
  EXE: 'MZ',
  ELF: '\x7fELF',
  ZIP: 'PK\x03\x04',
  PDF: '%PDF',
  RTF: '{\\rt',
  GIF: 'GIF8',
  MDMP: 'MDMP',
  PHP: '<?php',
});

/** `path` may use either kind of slash. */
export function externalsOf(bytes: Uint8Array, path: string): Record<string, string> {
  const filename = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  const dot = filename.lastIndexOf('.');
  const start = asText(bytes.subarray(0, 8));
  return {
    filename,
    filepath: path,
    extension: dot < 0 ? '' : filename.slice(dot).toLowerCase(),
    filetype: FILE_TYPES.find(([, magic]) => start.startsWith(magic))?.[0] ?? '',
    // A browser cannot tell, and the page and the command line must agree.
    owner: '',
  };
}
