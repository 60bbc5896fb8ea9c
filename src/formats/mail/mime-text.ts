// Finds MIME in a text, and mends a message that an editor or another program has saved oddly.
import { latin1fromString } from '@exodus/bytes/single-byte.js';
import { asText } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import { hasUtf16Mark } from '../text.ts';

const FIELD = /^[!-9;-~]+[ \t]*:/;
const KNOWN_FIELD =
  /^(from|to|subject|date|received|return-path|delivered-to|message-id|mime-version|content-[\w-]{1,30})[ \t]*:/gim;
const BLANK_LINE = /\n\r?\n/g;
const MAX_HEADER_CHARACTERS = 256 * 1024;

/** The headers of an encoded part, followed by its data. Quoted headers alone have none. */
const ENCODED_PART =
  /^content-transfer-encoding:\s{0,9}["']?(?:base64|(?:x-)?uue)[^]{0,2000}?(?:\r\n\r\n|\n\n|\r\r)\s{0,99}(?:[a-z\d+/]{4,}=*$|begin \d)/im;
/** A boundary that is followed by a part's own header. */
const DELIMITED_PART =
  /^--[!-~][ -~]{0,99}[\r\n]{1,4}content-(?:type|disposition|transfer-encoding):(?! ?form-data)/im;

/** Whether a text holds parts that a mail program could show as files or pages. */
export const holdsMimeParts = (text: string): boolean =>
  DELIMITED_PART.test(text) || ENCODED_PART.test(text);

/** How many different fields of a mail's header the text starts with. */
export function countLeadingFields(text: string): number {
  const lines = text.split(/\r\n?|\n/);
  const end = lines.findIndex((line) => !FIELD.test(line) && !/^([ \t]|From )/.test(line));
  const fields = lines.slice(0, end).join('\n').toLowerCase().match(KNOWN_FIELD) ?? [];
  return new Set(fields.filter((field) => !field.startsWith('content-'))).size;
}

/** Whether anything follows the first block of headers. */
export const hasBody = (text: string): boolean => /(?:\r\n\r\n|\n\n|\r\r)\s{0,9999}\S/.test(text);

function blankLineAfter(text: string, start: number): number {
  BLANK_LINE.lastIndex = start;
  return BLANK_LINE.exec(text)?.index ?? text.length;
}

/** Where the header starts: at the first known field, or at the block that describes the content. */
function headerStart(text: string): number {
  const first = Math.max(0, text.search(KNOWN_FIELD));
  const type = text.search(/^content-(?:type|transfer-encoding)[ \t]*:/im);
  const end = blankLineAfter(text, first);
  if (type < end || countLeadingFields(text.slice(first, end + 1)) > 1 || !holdsMimeParts(text))
    return first;
  // What came before was only a banner.
  const block = Math.max(text.lastIndexOf('\n\n', type), text.lastIndexOf('\n\r\n', type));
  return block + text.slice(block).search(KNOWN_FIELD);
}

/** A line that is no field continues the one before it, if a known field follows it. */
function withStrayLinesJoined(header: string): string {
  const end = [...header.matchAll(KNOWN_FIELD)].at(-1)?.index ?? 0;
  const lines = header.slice(0, end).split(/(?<=\n)/);
  const joined = lines.map((line) =>
    FIELD.test(line) || /^(\s|$)/.test(line) ? line : ` ${line}`,
  );
  return joined.join('') + header.slice(end);
}

/** Apple Mail puts the message's length before it, and a property list behind it. */
function withoutAppleWrapping(text: string): string {
  const [line, length] = /^(\d{1,10}) *\n/.exec(text) ?? [];
  const end = line ? line.length + Number(length) : Infinity;
  const rest = text.slice(end);
  return rest.startsWith('<?xml') && !holdsMimeParts(rest) ? text.slice(line!.length, end) : text;
}

/** Old Macs end a line with a return alone, and a careless conversion doubles every line end. */
function withUsualLineEnds(text: string): string {
  const [firstEnd] = /\r+\n?|\n/.exec(text) ?? [''];
  if (/^\r+$/.test(firstEnd)) return text.replace(/\r(?!\n)/g, '\n');
  if (firstEnd === '\r\r\n') return text.replaceAll('\r\r\n', '\r\n');
  const isDoubled = !/[^\r\n]\r?\n[^\r\n]/.test(text) && holdsMimeParts(text);
  return isDoubled ? text.replace(/(\r?\n)\r?\n/g, '$1') : text;
}

/** One character for each byte, in UTF-8 if it was UTF-16, and with line feeds at the ends of lines. */
export function mailText(bytes: Uint8Array): string {
  const isWide = hasUtf16Mark(bytes);
  const text = asText(isWide ? new TextEncoder().encode(decodeText(bytes)) : bytes).replace(
    /^\xef\xbb\xbf/,
    '',
  );
  return withoutAppleWrapping(withUsualLineEnds(text));
}

/** `banner` is what came before the message's header. */
export function mendMessage(text: string): { banner: string; message: Uint8Array } {
  const start = headerStart(text);
  const end = Math.min(blankLineAfter(text, start), start + MAX_HEADER_CHARACTERS);
  const before = text.slice(0, start);
  // Fields that we do not know may come first.
  const isHeader = before
    .split(/(?<=\n)/)
    .every((line) => FIELD.test(line) || /^([ \t]+\S|From )/.test(line));
  const header = (isHeader ? before : '') + withStrayLinesJoined(text.slice(start, end));
  return { banner: isHeader ? '' : before, message: latin1fromString(header + text.slice(end)) };
}
