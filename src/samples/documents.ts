// Inert documents for the tour. Each names a program or a site that cannot exist.
import { zipSync, zlibSync } from 'fflate';
import { magic } from '../bytes/bytes.ts';
import { concatBytes } from '@noble/hashes/utils.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
export const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** An Office Open XML package of these parts. */
export function buildPackage(parts: Record<string, string | Uint8Array>): Uint8Array {
  const all = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>`,
    ...parts,
  };
  const files = Object.entries(all).map(([name, content]) => [
    name,
    typeof content === 'string' ? new TextEncoder().encode(content) : content,
  ]);
  return zipSync(Object.fromEntries(files), { mtime: new Date(2020, 0) });
}

export function relationships(type: string, target: string, mode = 'External'): string {
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${type}" Target="${target}" TargetMode="${mode}"/></Relationships>`;
}

/** Its Excel 4 macro runs on opening, and asks for a program that does not exist. */
export function macroWorkbook(
  formula = 'EXEC("bytelens-sample.invalid")',
  state = 'visible',
): Uint8Array {
  const macroSheet = 'http://schemas.microsoft.com/office/2006/relationships/xlMacrosheet';
  return buildPackage({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONSHIPS}"><sheets><sheet name="Macro1" sheetId="1" state="${state}" r:id="rId1"/></sheets><definedNames><definedName name="_xlnm.Auto_Open">Macro1!$A$1</definedName></definedNames></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(macroSheet, 'macrosheets/Macro1.xml', 'Internal'),
    'xl/macrosheets/Macro1.xml': `<macrosheet><sheetData><row r="1"><c r="A1"><f>${formula}</f></c></row><row r="2"><c r="A2"><f>HALT()</f></c></row></sheetData></macrosheet>`,
  });
}

/** An object's text, or a stream's dictionary entries and its stored bytes. */
export type PdfObject = string | [entries: string, stream: Uint8Array];

/** One page. `catalog` and `page` add entries to those, and `more` are objects 4 and up. */
export function buildPdf(catalog = '', more: PdfObject[] = [], page = ''): Uint8Array {
  const objects: PdfObject[] = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] ${page}>>`,
    ...more,
  ];
  let [file, table] = [magic('%PDF-1.7\n'), '0000000000 65535 f \n'];
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    const body =
      typeof object === 'string'
        ? [magic(object)]
        : [
            magic(`<< ${object[0]} /Length ${object[1].length} >>\nstream\n`),
            object[1],
            magic('\nendstream'),
          ];
    file = concatBytes(file, magic(`${i + 1} 0 obj\n`), ...body, magic('\nendobj\n'));
  });
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Root 1 0 R /Size ${size} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return concatBytes(file, magic(`xref\n0 ${size}\n${table}${trailer}`));
}

/** It shows a message on opening, and holds `attachment` under that name. */
export function pdfOfText(title: string, lines: string[]): Uint8Array {
  const shown = [title, '', ...lines].map((line) => `(${line}) Tj T*`).join('\n');
  return buildPdf(
    '/Lang (en)',
    [
      ['/Filter /FlateDecode', zlibSync(magic(`BT /F1 12 Tf 18 TL 60 720 Td\n${shown}\nET`))],
      '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
      `<< /Title (${title}) /Producer (Bytelens) /CreationDate (D:20200101000000Z) >>`,
    ],
    '/Contents 4 0 R /Resources << /Font << /F1 5 0 R >> /ProcSet [/PDF /Text] >>',
  );
}

export function pdfWithAttachment(name: string, attachment: Uint8Array): Uint8Array {
  return buildPdf(`/OpenAction 4 0 R /Names << /EmbeddedFiles << /Names [(${name}) 5 0 R] >> >>`, [
    '<< /S /JavaScript /JS (app.alert("A harmless sample from Bytelens");) >>',
    `<< /Type /Filespec /F (${name}) /EF << /F 6 0 R >> >>`,
    ['/Type /EmbeddedFile /Filter /FlateDecode', zlibSync(attachment)],
  ]);
}
