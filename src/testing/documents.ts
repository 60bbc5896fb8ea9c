// Builds small inert Office files, RTF and PDFs, for tests and fuzzing.
import { md5 } from '@noble/hashes/legacy.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { zlibSync } from 'fflate';
import { fromBase64, hex, magic } from '../bytes/bytes.ts';
import { rc4 } from '../bytes/rc4.ts';
import {
  buildPackage,
  buildPdf,
  macroWorkbook,
  pdfWithAttachment,
  RELATIONSHIPS,
  relationships,
} from '../samples/documents.ts';
import { buildCompoundFile, type CompoundContents } from './build-compound-file.ts';
import LOCKED from './locked-documents.json' with { type: 'json' };

type Piece = Uint8Array | string;

export const join = (...pieces: Piece[]): Uint8Array =>
  concatBytes(...pieces.map((piece) => (typeof piece === 'string' ? magic(piece) : piece)));
export const u16 = (...values: number[]): Uint8Array =>
  new Uint8Array(Uint16Array.from(values).buffer);
export const u32 = (...values: number[]): Uint8Array =>
  new Uint8Array(Uint32Array.from(values).buffer);
export const wide = (text: string): Uint8Array => u16(...magic(text));
const zeros = (length: number): Uint8Array => new Uint8Array(length);
const counted = (bytes: Uint8Array): Uint8Array => join(u32(bytes.length), bytes);

/** VBA's packing with literal bytes alone, for up to 3,600 of them. */
function packVba(bytes: Uint8Array): Uint8Array {
  const chunk = [...bytes].flatMap((byte, i) => (i % 8 ? [byte] : [0, byte]));
  return join('\x01', u16(0xb000 | (chunk.length - 1)), Uint8Array.from(chunk));
}

/** `compiledNames` stand for the names in its compiled code. */
export function vbaProject(source: string, compiledNames = ''): CompoundContents {
  const record = (id: number, data: Piece): Uint8Array => join(u16(id), counted(join(data)));
  const directory = join(
    record(0x03, u16(1252)),
    record(0x1a, 'Module1'),
    record(0x32, wide('Module1')),
    record(0x31, u32(0)),
  );
  return {
    PROJECT: magic('Module=Module1\r\n'),
    VBA: {
      dir: packVba(directory),
      _VBA_PROJECT: join('\xcc\x61\xff\xff\0\0\0', compiledNames),
      Module1: packVba(magic(`Attribute VB_Name = "Module1"\r\n${source}`)),
    },
  };
}

export function binaryDocument(
  text: string,
  more: CompoundContents = {},
  template = '',
): Uint8Array {
  const table = join(u16(0xffff, 18, 0, 0, template.length), wide(template));
  const header = join(u16(0xa5ec, 0xc1), zeros(0x19a - 4), u32(0, table.length));
  return buildCompoundFile({ WordDocument: join(header, text), '0Table': table, ...more });
}

export function biffRecord(id: number, ...pieces: Piece[]): Uint8Array {
  return join(u16(id, join(...pieces).length), ...pieces);
}

const workbookStream = (...records: Uint8Array[]): Uint8Array =>
  join(biffRecord(0x809, u16(0x600, 5)), ...records, biffRecord(0x0a));

export const binaryWorkbook = (...records: Uint8Array[]): Uint8Array =>
  buildCompoundFile({ Workbook: workbookStream(...records) });

function excel4Records(command: string, bytesBefore = 0): Uint8Array[] {
  const tokens = join('\x17', Uint8Array.of(command.length, 0), command, '\x42\x01', u16(110));
  return [
    biffRecord(0x85, u32(50 + bytesBefore), '\x02\x01\x06\0Macro1'),
    biffRecord(0x18, u16(0x20), '\0\x01', zeros(10), '\0\x01'),
    biffRecord(0x0a),
    biffRecord(0x809, u16(0x600, 0x40)),
    biffRecord(0x06, zeros(20), u16(tokens.length), tokens),
  ];
}

/** `Auto_Open` leads to `EXEC(command)`, on a very hidden sheet. */
export const excel4Workbook = (command: string): Uint8Array =>
  binaryWorkbook(...excel4Records(command));

/** The same under RC4, with a salt and a verifier of zeros. msoffcrypto-tool opens it. */
export function lockedExcel4Workbook(command: string, password: string): Uint8Array {
  const salted = join(md5(wide(password)).subarray(0, 5), zeros(16));
  const seed = md5(join(...Array<Uint8Array>(16).fill(salted))).subarray(0, 5);
  const key = md5(join(seed, u32(0)));
  const lock = biffRecord(0x2f, u16(1, 1, 1), zeros(16), rc4(key, join(zeros(16), md5(zeros(16)))));
  const stream = workbookStream(lock, ...excel4Records(command, lock.length));
  const mask = rc4(key, zeros(stream.length));
  for (let at = 0; at < stream.length;) {
    const [id, size] = new Uint16Array(stream.slice(at, at + 4).buffer);
    const clearBytes = id === 0x809 || id === 0x2f ? size : id === 0x85 ? 4 : 0;
    for (let i = at + 4 + clearBytes; i < at + 4 + size; i++) stream[i] ^= mask[i];
    at += 4 + size;
  }
  return buildCompoundFile({ Workbook: stream });
}

/** A VBA project in base 64, as a document that is saved as XML or MHTML holds it. */
export function activeMime(source: string): string {
  const packed = zlibSync(buildCompoundFile(vbaProject(source)));
  const wrapped = join('ActiveMime', zeros(20), u16(4), zeros(18), packed);
  return btoa(String.fromCharCode(...wrapped));
}

export function xmlDocument(source: string): Uint8Array {
  const data = `<w:binData w:name="editdata.mso">${activeMime(source)}</w:binData>`;
  return magic(
    `<?xml version="1.0"?><?mso-application progid="Word.Document"?><w:wordDocument>${data}</w:wordDocument>`,
  );
}

export const sylk = (command: string): Uint8Array =>
  magic(`ID;P\nO;E\nNN;NAuto_open;ER1C1\nC;X1;Y1;EEXEC("${command}")\nE`);

export function excel4BinaryPackage(command: string): Uint8Array {
  const text = (value: string): Uint8Array => join(u32(value.length), wide(value));
  const record = (id: string, ...pieces: Piece[]): Uint8Array => {
    const { length } = join(...pieces);
    return join(id, Uint8Array.of(0x80 | (length & 0x7f), length >> 7), ...pieces);
  };
  const tokens = join('\x17', u16(command.length), wide(command), '\x42\x01', u16(110));
  return buildPackage({
    'xl/workbook.bin': join(
      record('\x9c\x01', u32(2, 1), text('rId1'), text('Macro1')),
      record('\x27', zeros(9), text('Auto_Open')),
    ),
    'xl/_rels/workbook.bin.rels': relationships('x/xlMacrosheet', 'data/a.bin', 'Internal'),
    'xl/data/a.bin': record('\x0a', zeros(8 + 1 + 2), counted(tokens)),
  });
}

/** The Packager's data for an embedded file. */
export function packaged(name: string, content: Uint8Array, label = name): Uint8Array {
  const path = magic(`C:\\Temp\\${name}\0`);
  return join(u16(2), `${label}\0${label}\0`, u16(0, 3), counted(path), counted(content));
}

export const packageObject = (name: string, content: Uint8Array, label = name): Uint8Array =>
  buildCompoundFile({ '\x01Ole10Native': counted(packaged(name, content, label)) });

/** An OLE 1 object in hexadecimal, as RTF holds it. */
export function objectData(className: string, data: Uint8Array): string {
  return hex(join(u32(0x501, 2), counted(magic(`${className}\0`)), u32(0, 0), counted(data)));
}

export const wordPackage = (body: string, more: Record<string, Piece> = {}): Uint8Array =>
  buildPackage({
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...more,
  });

export const remoteTemplate = (target: string): Uint8Array =>
  wordPackage('', {
    'word/_rels/settings.xml.rels': relationships(`${RELATIONSHIPS}/attachedTemplate`, target),
  });

export function binaryPresentation(object: Uint8Array): Uint8Array {
  const storage = join(u32(object.length), zlibSync(object));
  return buildCompoundFile({ 'PowerPoint Document': join(u16(0x10, 0x1011), counted(storage)) });
}

/** An open action, as object 5, that lies only in a packed object stream. */
export function pdfWithPackedAction(action: string): Uint8Array {
  const entries = '/Type /ObjStm /N 1 /First 4 /Filter /FlateDecode';
  return buildPdf('/OpenAction 5 0 R', [[entries, zlibSync(magic(`5 0 ${action}`))]]);
}

/** Encrypted by other tools: see scripts/reference/locked_documents.py. */
export const lockedDocument = (name: keyof typeof LOCKED): Uint8Array => fromBase64(LOCKED[name]);

export const STARTS_A_PROGRAM = 'Sub AutoOpen()\r\n  Shell "sample.invalid"\r\nEnd Sub\r\n';
const NOTE = magic('A harmless note.');

export const DOCUMENT_FIXTURES: Record<string, () => Uint8Array> = {
  'macro.doc': () =>
    binaryDocument(
      '\x13 DDEAUTO sample topic \x15',
      { Macros: vbaProject(STARTS_A_PROGRAM) },
      '\\\\a\\b',
    ),
  'excel4.xls': () => excel4Workbook('sample.invalid'),
  'encrypted.xls': () => lockedExcel4Workbook('sample.invalid', 'VelvetSweatshop'),
  'macro.xml': () => xmlDocument(STARTS_A_PROGRAM),
  'excel4.slk': () => sylk('sample.invalid'),
  'excel4.xlsb': () => excel4BinaryPackage('sample.invalid'),
  'excel4.xlsm': () => macroWorkbook(),
  'object.ppt': () => binaryPresentation(packageObject('note.txt', NOTE)),
  'template.docx': () => remoteTemplate('https://stage.invalid/t.dotm'),
  'encrypted.xlsx': () => lockedDocument('default-password.xlsx'),
  'object.rtf': () =>
    magic(`{\\rtf1{\\object{\\*\\objdata ${objectData('Package', packaged('note.txt', NOTE))}}}}`),
  'attachment.pdf': () => pdfWithAttachment('note.txt', NOTE),
  'packed.pdf': () => pdfWithPackedAction('<< /S /URI /URI (https://stage.invalid/) >>'),
  'encrypted.pdf': () => lockedDocument('aes-128.pdf'),
};
