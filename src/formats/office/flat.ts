// Office files that are plain text, and so pass for harmless: XML documents, SYLK and web queries.
import { asText, fromBase64 } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { decodeText } from '../../bytes/text.ts';
import type { DocumentKind } from '../document/codes.ts';
import { inflateZlib } from '../document/inflate.ts';
import { readDocument } from '../document/judge.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { parseXml } from '../document/xml.ts';
import type { Format, InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { noteDefinedName } from './excel.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { macroSheetText } from './formula.ts';
import { readMarkup, Relations } from './markup.ts';
import { readObject } from './storages.ts';

const ACTIVE_MIME = 'ActiveMime';
/** Where it states the length of the rest of its header. */
const [ACTIVE_MIME_LENGTH_OFFSET, ACTIVE_MIME_FIXED_BYTES] = [0x1e, 46];
const OFFICE_XML =
  /^[^<]{0,9}<\?xml[^]*(?:<\?mso-application\s|<(?:\w{1,20}:)?wordDocument\s|<office:document\s)/;
const BINARY_TAG = /^(?:binData|binaryData|binary-data)$/;

/** The wrapping of a VBA project or an object in a document that was saved as XML or MHTML. */
async function readWrapped(bytes: Uint8Array, survey: DocumentSurvey): Promise<void> {
  if (asText(bytes.subarray(0, ACTIVE_MIME.length)) !== ACTIVE_MIME)
    return readObject(bytes, survey);
  const start = ACTIVE_MIME_FIXED_BYTES + new Cursor(bytes, ACTIVE_MIME_LENGTH_OFFSET).uint16();
  await readObject(inflateZlib(bytes.subarray(start), survey), survey);
}

async function readXml(bytes: Uint8Array, survey: DocumentSurvey): Promise<void> {
  const xml = decodeText(bytes);
  readMarkup('document', xml, new Relations(), survey);
  const runs: string[] = [];
  parseXml(xml, {
    onTag: (name) => void (BINARY_TAG.test(name) && runs.push('')),
    onText: (text, name) => void (BINARY_TAG.test(name) && (runs[runs.length - 1] += text)),
  });
  for (const run of runs) {
    await survey.attempt({ part: 'embedded-object' }, () => {
      const digits = run.replace(/[^A-Za-z\d+/]+/g, '');
      if (digits.length % 4 === 1) throw new DamageError('too-short');
      return readWrapped(fromBase64(digits), survey);
    });
  }
}

/** A SYLK file is a macro sheet if its options say `E`. */
function readSylk(bytes: Uint8Array, survey: DocumentSurvey): void {
  const cells: string[] = [];
  let isMacroSheet = false;
  for (const line of asText(bytes).split(/[\r\n]+/)) {
    const [record, ...fields] = line.split(/(?<!;);(?!;)/);
    const field = (letter: string): string | undefined =>
      fields.find((one) => one[0]?.toUpperCase() === letter)?.slice(1);
    const formula = field('E');
    if (/^NN$/i.test(record)) noteDefinedName(field('N') ?? '', survey);
    else if (/^O$/i.test(record)) isMacroSheet ||= formula !== undefined;
    else if (formula && /^[^"|]{1,256}\|/.test(formula))
      survey.addCommand('dde', formula.replace('|', ' '), true);
    else if (formula && /^C$/i.test(record)) cells.push(`=${formula}`);
  }
  if (isMacroSheet)
    survey.addMacro({ name: 'Macro sheet', language: 'xlm', source: macroSheetText(cells) });
}

/** Excel fetches the address into cells, where a formula can start a program. */
function readWebQuery(bytes: Uint8Array, survey: DocumentSurvey): void {
  const [address] = /(?:https?:|ftp:|\\\\)\S+/i.exec(decodeText(bytes)) ?? [];
  if (address) survey.addRemote('object', address);
}

interface FlatKind {
  format: string;
  type: string;
  noun: DocumentKind;
  matches(start: string, extension: string): boolean;
  read(bytes: Uint8Array, survey: DocumentSurvey): void | Promise<void>;
}

// prettier-ignore
const KINDS: FlatKind[] = [
  { format: 'office-xml', type: 'Office XML document', noun: 'document', read: readXml, matches: (start) => OFFICE_XML.test(start) },
  { format: 'active-mime', type: 'Office macros or objects', noun: 'document', read: readWrapped, matches: (start) => start.startsWith(ACTIVE_MIME) },
  { format: 'sylk', type: 'SYLK workbook', noun: 'workbook', read: readSylk, matches: (start, extension) => /^ID;P[^]/.test(start) && /^(?:slk|csv|xls)$/.test(extension) },
  { format: 'iqy', type: 'Excel web query', noun: 'workbook', read: readWebQuery, matches: (_, extension) => extension === 'iqy' },
];

function kindOf({ name, head }: InputFile): FlatKind | undefined {
  const [start, extension] = [asText(head), extensionOf(name)];
  return KINDS.find((kind) => kind.matches(start, extension));
}

export const flatDocument: Format = {
  recognise(file) {
    const kind = kindOf(file);
    return kind ? { format: kind.format, type: kind.type, role: 'document' } : null;
  },

  read(file, context) {
    const [{ noun, read }, { source }] = [kindOf(file)!, file];
    return readDocument(noun, context, async (survey) => {
      survey.checkPartSize(source.size);
      await read(await source.read(0, source.size), survey);
      await survey.search(source, { offset: 1, size: source.size - 1 }, 'tight');
    });
  },
};
