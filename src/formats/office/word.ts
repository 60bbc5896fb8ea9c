// Word's fields, in every format, and the template of a binary document ([MS-DOC]).
import { asText } from '../../bytes/bytes.ts';
import type { CompoundStorage } from '../../bytes/compound-file.ts';
import { MAX_TARGET_CHARACTERS } from '../document/limits.ts';
import type { Survey } from '../document/survey.ts';
import { Fields } from './fields.ts';
import { streamBytes } from './vba.ts';

const [FLAGS_OFFSET, ENCRYPTED, SECOND_TABLE] = [0x0a, 0x100, 0x200];
const WORD_97 = 0xc1;
/** Where the header points to the document's associated strings, of which the template is one. */
const ASSOCIATIONS_OFFSET = 0x19a;
/** From a field's start mark to its separator or end, over any fields inside it. */
// eslint-disable-next-line no-control-regex
const FIELD = /\x13((?:[^\x13-\x15]|\x13[^\x13\x15]{0,2048}\x15){3,8192})[\x14\x15]/g;
// eslint-disable-next-line no-control-regex
const FIELD_MARKS = /[\x01\x13-\x15]/g;

/** `QUOTE 99 109 100` spells "cmd", which hides a command from a search. */
function withoutQuoteCodes(instruction: string): string {
  return instruction.replace(/\bQUOTE((?: {1,9}\d{1,3}){2,2048})/gi, (_, codes: string) =>
    String.fromCharCode(...codes.trim().split(/ +/).map(Number)),
  );
}

/** `instruction` is a field's code, with that of the fields inside it. */
export function noteField(instruction: string, survey: Survey): void {
  const shortened = instruction.replace(/\s+/g, ' ').slice(0, MAX_TARGET_CHARACTERS);
  const text = withoutQuoteCodes(shortened).replaceAll('\\\\', '\\').trim();
  const [, name = '', rest = ''] = /^"?([a-z]+)\b(.*)/i.exec(text) ?? [];
  const target = /"([^"]*)"|[^\s"]+/.exec(rest.replace(/^ \w+\.\w+\.\d+ /, ''));
  const address = target?.[1] ?? target?.[0] ?? '';
  if (/^DDE(AUTO)?$/i.test(name)) survey.addCommand('dde', rest, true);
  else if (
    /^SET$/i.test(name) &&
    text.length < shortened.trim().length - 9 &&
    /QUOTE/i.test(shortened)
  ) {
    // A variable that is spelt in codes, for a DDE field to use.
    survey.addCommand('dde', rest.replace(/^ \w+/, ''), true);
  } else if (/^HYPERLINK$/i.test(name)) survey.addLink(address);
  else if (/^INCLUDEPICTURE$/i.test(name)) survey.addRemote('data', address);
  else if (/^(INCLUDETEXT|INCLUDE|LINK)$/i.test(name)) survey.addRemote('object', address);
}

export async function readWordDocument(
  bytes: Uint8Array,
  storage: CompoundStorage,
  survey: Survey,
): Promise<void> {
  const flags = new Fields(bytes, FLAGS_OFFSET).u16();
  if (flags & ENCRYPTED) return survey.addGap({ code: 'old-encryption' });
  // Text is stored in runs of one or two bytes a character, and without zeros both read alike.
  for (const [, code] of asText(bytes).replaceAll('\0', '').matchAll(FIELD)) {
    noteField(code.replace(FIELD_MARKS, ''), survey);
  }
  if (new Fields(bytes, 2).u16() < WORD_97) {
    return survey.addGap({ code: 'unsupported', type: 'Word 95 document' });
  }
  const pointer = new Fields(bytes, ASSOCIATIONS_OFFSET);
  const [offset, size] = [pointer.u32(), pointer.u32()];
  const table = await streamBytes(storage, flags & SECOND_TABLE ? '1Table' : '0Table', survey);
  if (!table || size === 0) return;
  const strings = new Fields(table, offset + 6);
  const [, template] = [strings.wide(strings.u16()), strings.wide(strings.u16())];
  if (/[\\/]/.test(template)) survey.addRemote('template', template);
}
