// Excel 4 macros, DDE and links in binary workbooks ([MS-XLS] and [MS-XLSB]).
import type { DocumentSurvey } from '../document/survey.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { biff8Text, formulaText, macroSheetText } from './formula.ts';
import { monikersIn } from './objects.ts';
import { unlockStreams } from './old-encryption.ts';

// prettier-ignore
const XLS = {
  formula: 0x06, end: 0x0a, name: 0x18, password: 0x2f, sheet: 0x85, link: 0x1ae,
  hyperlink: 0x1b8, begin: 0x809,
};
const XLSB = { stringFormula: 8, errorFormula: 11, name: 39, sheet: 156, link: 360 };
const [BIFF8, MACRO_SHEET] = [0x600, 0x40];
/** As the workbook's list of sheets gives it. */
const SHEET_KIND = { macros: 1, module: 6 };
const [RC4, CIPHER_BLOCK_BYTES] = [1, 1024];
const BUILT_IN_STARTS: Partial<Record<number, string>> = {
  1: 'Auto_Open',
  2: 'Auto_Close',
  10: 'Auto_Activate',
  11: 'Auto_Deactivate',
};

/** Excel starts any name that begins so. */
export function noteDefinedName(name: string, survey: DocumentSurvey): void {
  const start = /^(?:_xlnm\.)?(Auto_(?:Open|Close|Activate|Deactivate))/i.exec(name);
  if (start) survey.autoStarts.add(start[1]);
}

function readName(data: Cursor, survey: DocumentSurvey): void {
  const [isBuiltIn, , length] = [data.uint16() & 0x20, data.uint8(), data.uint8()];
  data.skip(10);
  const name = biff8Text(data, Math.min(length, data.left - 1));
  noteDefinedName(isBuiltIn ? (BUILT_IN_STARTS[name.charCodeAt(0)] ?? name) : name, survey);
}

/** A link with no sheets is to another program, whose name and topic are parted by a 3. */
function readLink(data: Cursor, survey: DocumentSurvey): void {
  const [sheets, length] = [data.uint16(), data.uint16()];
  if (sheets > 0 || length > data.left) return;
  const [program, topic] = biff8Text(data, length).split('\x03');
  if (topic !== undefined && program >= ' ') noteProgramLink(program, topic, survey);
}

/** An OLE link names a class, such as Word.Document.8, where DDE names a program. */
function noteProgramLink(program: string, topic: string, survey: DocumentSurvey): void {
  if (/^\w+\.\w+\.\d+$/.test(program)) survey.addRemote('object', topic);
  else survey.addCommand('dde', `${program} ${topic}`, true);
}

export function readWorkbook(bytes: Uint8Array, survey: DocumentSurvey): void {
  const names = new Map<number, string>();
  let sheet: { name: string; cells: string[] } | null = null;
  let isBiff8: boolean | undefined;
  let plain = bytes;
  const endSheet = (): void => {
    if (sheet) {
      survey.addMacro({ name: sheet.name, language: 'xlm', source: macroSheetText(sheet.cells) });
    }
    sheet = null;
  };
  for (const records = new Cursor(bytes); records.left >= 4;) {
    const [offset, id] = [records.offset, records.uint16()];
    const stored = records.upTo(records.uint16());
    // Records' headers, and the start of each sheet, are never encrypted.
    const body =
      id === XLS.begin ? stored : plain.subarray(records.offset - stored.length, records.offset);
    const data = new Cursor(body);
    if (id === XLS.password && plain === bytes) {
      if (!isBiff8 || data.uint16() !== RC4) return survey.addGap({ code: 'old-encryption' });
      const decrypt = unlockStreams(data, CIPHER_BLOCK_BYTES, survey);
      if (!decrypt) return;
      plain = decrypt(bytes);
    } else if (id === XLS.begin) {
      const [version, kind] = [data.uint16(), data.uint16()];
      isBiff8 ??= version === BIFF8;
      if (kind !== MACRO_SHEET && !names.has(offset)) continue;
      endSheet();
      sheet = { name: names.get(offset) ?? 'Macro sheet', cells: [] };
      if (!isBiff8) survey.addGap({ code: 'unsupported', type: 'Excel 95 macro sheet' });
    } else if (id === XLS.end) endSheet();
    else if (id === XLS.sheet) {
      data.skip(4);
      const [start, visibility, kind] = [new Cursor(stored).uint32(), data.uint8(), data.uint8()];
      if (kind === SHEET_KIND.module)
        survey.addGap({ code: 'unsupported', type: 'Excel 95 macro module' });
      if (kind !== SHEET_KIND.macros) continue;
      names.set(start, isBiff8 ? biff8Text(data, data.uint8()) : 'Macro sheet');
      if (visibility & 3) survey.tricks.add('hidden-sheet');
    } else if (!isBiff8) continue;
    else if (id === XLS.name) readName(data, survey);
    else if (id === XLS.link) readLink(data, survey);
    else if (id === XLS.hyperlink) for (const url of monikersIn(body)) survey.addLink(url);
    else if (id === XLS.formula && sheet) {
      data.skip(20);
      const text = formulaText(data.upTo(data.uint16()), 'biff8');
      survey.admit(text.length);
      sheet.cells.push(`=${text}`);
    }
  }
  endSheet();
}

/** Seven bits to a byte, the lowest first. */
function variableInteger(fields: Cursor): number {
  let value = 0;
  for (let shift = 0, byte = 0x80; byte & 0x80 && shift < 28; shift += 7) {
    byte = fields.uint8();
    value |= (byte & 0x7f) << shift;
  }
  return value;
}

function* recordsOf(bytes: Uint8Array): Generator<[id: number, data: Cursor]> {
  for (const fields = new Cursor(bytes); fields.left >= 2;) {
    yield [variableInteger(fields), new Cursor(fields.upTo(variableInteger(fields)))];
  }
}

const wideString = (data: Cursor): string => data.wide(data.uint32());

export function readBinaryMacroSheet(
  name: string,
  bytes: Uint8Array,
  survey: DocumentSurvey,
): void {
  const cells: string[] = [];
  for (const [id, data] of recordsOf(bytes)) {
    if (id < XLSB.stringFormula || id > XLSB.errorFormula) continue;
    data.skip(8);
    // The value that it had when saved: a string, a number, a truth value or an error.
    if (id === XLSB.stringFormula) cells.push(wideString(data));
    else data.skip(id === XLSB.stringFormula + 1 ? 8 : 1);
    data.skip(2);
    cells.push(`=${formulaText(data.upTo(data.uint32()), 'biff12')}`);
  }
  survey.addMacro({ name, language: 'xlm', source: macroSheetText(cells) });
}

/** For the workbook's own part and its external links. Returns the hidden sheets' relationships. */
export function readBinaryBook(bytes: Uint8Array, survey: DocumentSurvey): string[] {
  const hidden: string[] = [];
  for (const [id, data] of recordsOf(bytes)) {
    if (id === XLSB.name) {
      data.skip(9);
      noteDefinedName(wideString(data), survey);
    } else if (id === XLSB.sheet) {
      const [visibility] = [data.uint32(), data.uint32()];
      if (visibility > 0) hidden.push(wideString(data));
    } else if (id === XLSB.link && data.uint16() === 1) {
      survey.addCommand('dde', `${wideString(data)} ${wideString(data)}`, true);
    }
  }
  return hidden;
}
