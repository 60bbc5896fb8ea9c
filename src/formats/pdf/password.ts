// The bytes that a password may have been turned into by a PDF of before revision 5.
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';

/** PDFDocEncoding from 0x80 to 0xA0. From there on it is Latin-1. */
const PDF_CHARACTERS = '•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\0€';
const encodeForWindows = createSinglebyteEncoder('windows-1252');

function encodeForPdf(password: string): Uint8Array {
  return Uint8Array.from(password, (letter) =>
    PDF_CHARACTERS.includes(letter) ? 0x80 + PDF_CHARACTERS.indexOf(letter) : letter.charCodeAt(0),
  );
}

/** The standard asks for the first form, but some writers use Windows's or UTF-8. */
export function passwordForms(password: string): Uint8Array[] {
  const forms = [encodeForPdf(password), new TextEncoder().encode(password)];
  try {
    return [...forms, encodeForWindows(password)];
  } catch {
    // Windows-1252 lacks one of its letters.
    return forms;
  }
}
