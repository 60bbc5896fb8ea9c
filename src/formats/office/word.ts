// Word's fields, in every format, and the template of a binary document ([MS-DOC]).
import { asText, wideText } from '../../bytes/bytes.ts';
import type { CompoundStorage } from '../../bytes/compound-file.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { MAX_PREVIEW_CHARACTERS } from '../preview.ts';
import { unlockStreams } from './old-encryption.ts';
import { streamBytes } from './streams.ts';

const [FLAGS_OFFSET, ENCRYPTED, SECOND_TABLE, XOR_MASKED] = [0x0a, 0x100, 0x200, 0x8000];
const CIPHER_BLOCK_BYTES = 512;
const WORD_97 = 0xc1;
const [TEXT_START_OFFSET, TEXT_LENGTH_OFFSET] = [0x18, 0x4c];
/** Where the header points to the document's associated strings, of which the template is one. */
const ASSOCIATIONS_OFFSET = 0x19a;
/** From a field's start mark to the first end mark. */
// eslint-disable-next-line no-control-regex
const FIELD = /\x13([\s"]*(?:DDE|SET|HYPERLINK|INCLUDE|LINK)[^\x15]*)/gi;
/** Their text is the writer's own, and may well say "DDE". */
const QUOTING_FIELD = /^(?:XE|TC|TA|HYPERLINK|ADDIN)$/i;
// eslint-disable-next-line no-control-regex
const FIELD_MARKS = /[\x01\x13\x14]/g;

// eslint-disable-next-line no-control-regex
const LINE_MARKS = /[\r\x07\x0b\x0c]/g;
// eslint-disable-next-line no-control-regex
const UNSHOWN = /\x13[^\x14\x15]*|[\0-\x08\x0e-\x1f]/g;

/** `QUOTE 99 109 100` spells "cmd", which hides a command from a search. */
function withoutQuoteCodes(instruction: string): string {
  return instruction.replace(/\bQUOTE((?: {1,9}\d{1,3}){2,2048})/gi, (_, codes: string) =>
    String.fromCharCode(...codes.trim().split(/ +/).map(Number)),
  );
}

/** `instruction` is a field's code, with that of the fields inside it. In a binary file, its text follows. */
export function noteField(instruction: string, survey: DocumentSurvey, shown?: string): void {
  const written = instruction.replace(/\s+/g, ' ');
  const spelt = withoutQuoteCodes(written);
  const text = spelt.replaceAll('\\\\', '\\').trim();
  const [, name = '', rest = ''] = /^"?([a-z]+)(.*)/i.exec(text) ?? [];
  const target = /"([^"]*)"|[^\s"]+/.exec(rest.replace(/^ \w+\.\w+\.\d+ /, ''));
  const address = target?.[1] ?? target?.[0] ?? '';
  const dde = !QUOTING_FIELD.test(name) && /\bDDE(?:AUTO)?[ "](.*)/i.exec(text);
  if (dde) survey.addCommand('dde', dde[1], true);
  else if (/^SET$/i.test(name) && spelt !== written) {
    // A variable that is spelt in codes, for a DDE field to use.
    survey.addCommand('dde', rest.replace(/^ \w+/, ''), true);
  } else if (/^HYPERLINK$/i.test(name))
    survey.addLink(address, shown ?? /^ ?"[^"]*"(?: \\\w(?: "[^"]*")?)*(.*)/.exec(rest)?.[1]);
  else if (/^INCLUDEPICTURE$/i.test(name)) survey.addRemote('data', address);
  else if (/^(INCLUDETEXT|INCLUDE|LINK)$/i.test(name)) survey.addRemote('object', address);
}

/** Word writes the text in one run, unless it saved "fast". Fields' codes are left out. */
function firstRunOfText(bytes: Uint8Array): string {
  const [start, length] = [TEXT_START_OFFSET, TEXT_LENGTH_OFFSET].map((at) =>
    new Cursor(bytes, at).uint32(),
  );
  const run = bytes.subarray(start, start + 2 * Math.min(length, MAX_PREVIEW_CHARACTERS));
  const isWide = run.subarray(0, 64).some((byte, at) => at % 2 === 1 && byte < 7);
  const text = isWide ? wideText(run) : asText(run.subarray(0, length));
  return text.replace(LINE_MARKS, '\n').replace(UNSHOWN, '');
}

export async function readWordDocument(
  stored: Uint8Array,
  storage: CompoundStorage,
  survey: DocumentSurvey,
): Promise<void> {
  if (new Cursor(stored, 2).uint16() < WORD_97) {
    return survey.addGap({ code: 'unsupported', type: 'Word 95 document' });
  }
  const flags = new Cursor(stored, FLAGS_OFFSET).uint16();
  const tableName = flags & SECOND_TABLE ? '1Table' : '0Table';
  let [bytes, table] = [
    stored,
    (await streamBytes(storage, tableName, survey)) ?? new Uint8Array(),
  ];
  if (flags & ENCRYPTED) {
    if (flags & XOR_MASKED) return survey.addGap({ code: 'old-encryption' });
    const decrypt = unlockStreams(new Cursor(table), CIPHER_BLOCK_BYTES, survey);
    if (!decrypt) return;
    [bytes, table] = [decrypt(bytes), decrypt(table)];
  }
  survey.preview?.add(firstRunOfText(bytes));
  // Text is stored in runs of one or two bytes a character, and without zeros both read alike.
  for (const [, code] of asText(bytes).replaceAll('\0', '').matchAll(FIELD)) {
    noteField(code.replace(FIELD_MARKS, ' '), survey);
  }
  const pointer = new Cursor(bytes, ASSOCIATIONS_OFFSET);
  const [offset, size] = [pointer.uint32(), pointer.uint32()];
  if (size === 0) return;
  const strings = new Cursor(table, offset + 6);
  const [, template] = [strings.wide(strings.uint16()), strings.wide(strings.uint16())];
  if (/[\\/]/.test(template)) survey.addRemote('template', template);
}
