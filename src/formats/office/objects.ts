// The streams of an embedded or linked OLE object ([MS-OLEDS]).
import { asText, wideText } from '../../bytes/bytes.ts';
import { MAX_TARGET_CHARACTERS } from '../document/limits.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { Cursor } from '../../bytes/cursor.ts';

const URL_MONIKER = '\xe0\xc9\xea\x79\xf9\xba\xce\x11\x8c\x82\0\xaa\0\x4b\xa9\x0b';
const PACKAGE_MARK = 2;
const EMBEDDED_FILE = 3;
/** The equation's own header, and that of its format. */
const EQUATION_HEADER_BYTES = 28 + 5;
const FONT_RECORD = 8;
/** The Equation Editor copies a font's name into a buffer of this size. */
const FONT_NAME_BYTES = 36;

export function* monikersIn(bytes: Uint8Array): Generator<string> {
  const text = asText(bytes);
  for (let at = 0; (at = text.indexOf(URL_MONIKER, at)) >= 0;) {
    at += URL_MONIKER.length + 4;
    const [url] = wideText(bytes.subarray(at, at + 2 * MAX_TARGET_CHARACTERS)).split('\0', 1);
    at += 2 * url.length;
    yield url;
  }
}

/** A file that the Packager wraps, or a command line in its place. False for other native data. */
export function readPackagerObject(bytes: Uint8Array, survey: DocumentSurvey): boolean {
  const fields = new Cursor(bytes);
  if (fields.left < 2 || fields.uint16() !== PACKAGE_MARK) return false;
  const [label, , , kind] = [
    fields.zeroEnded(),
    fields.zeroEnded(),
    fields.uint16(),
    fields.uint16(),
  ];
  if (kind !== EMBEDDED_FILE) {
    fields.skip(2);
    survey.addCommand('action', fields.zeroEnded(), false);
    return true;
  }
  // The label is only what the icon shows. The file is written out under the name in its path.
  const [path] = asText(fields.bytes(fields.uint32())).split('\0', 1);
  const content = fields.upTo(fields.uint32());
  const widePath = fields.left > 4 ? wideText(fields.upTo(2 * fields.uint32())) : '';
  survey.addFile(widePath || path || label, content);
  return true;
}

export function checkEquation(bytes: Uint8Array, survey: DocumentSurvey): void {
  const records = bytes.subarray(EQUATION_HEADER_BYTES);
  const font = records.subarray(0, 4).indexOf(FONT_RECORD);
  const name = records.subarray(font + 3, font + 3 + FONT_NAME_BYTES);
  if (font >= 0 && name.length === FONT_NAME_BYTES && !name.includes(0)) {
    survey.tricks.add('equation');
  }
}
