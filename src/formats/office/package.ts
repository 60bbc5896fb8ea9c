// Office Open XML and OpenDocument files: zips whose parts together make one document.
import { endOf, memorySource, type ByteSource } from '../../bytes/byte-source.ts';
import { startsWith } from '../../bytes/bytes.ts';
import { isCompoundFile } from '../../bytes/compound-file.ts';
import { decodeText } from '../../bytes/text.ts';
import { LOCAL_HEADER, LOCAL_HEADER_BYTES } from '../../bytes/zip-directory.ts';
import { kindOfContent } from '../archive/kinds.ts';
import type { DocumentKind } from '../document/codes.ts';
import { readDocument } from '../document/judge.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import type { Format, InputFile } from '../format.ts';
import { extensionOf, lastPartOf, runsWhenOpened } from '../names.ts';
import { readBinaryBook, readBinaryMacroSheet } from './excel.ts';
import { readMarkup, relationKey, Relations } from './markup.ts';
import { isWholeFile, readObject } from './storages.ts';
import { packedRange, readZipDirectory, unpackPart, type ZipPart } from './package-parts.ts';

const BYTE_ORDER_MARK_BYTES = [0xef, 0xbb, 0xbf, 0xfe, 0xff];
const CONTENT_TYPES = /^\[Content_Types\]\.xml$/i;
/** Parts that are files in their own right, whatever they start with. */
const EMBEDDED = /(?:^|\/)embeddings\/|^Scripts\/.*\.(?!xml$)\w+$|\.(?:x?html?|mht(?:ml)?)$/i;
const BINARY_BOOK = /(?:workbook|externalLink\d*)\.bin$/i;

type PackageKind = [needed: RegExp[], format: string, type: string, noun: DocumentKind];

const KINDS: PackageKind[] = [
  [[CONTENT_TYPES, /^word\//i], 'ooxml', 'Word document', 'document'],
  [[CONTENT_TYPES, /^xl\//i], 'ooxml', 'Excel workbook', 'workbook'],
  [[CONTENT_TYPES, /^ppt\//i], 'ooxml', 'PowerPoint presentation', 'presentation'],
  [[CONTENT_TYPES, /^visio\//i], 'ooxml', 'Visio drawing', 'document'],
  [[/^mimetype$/, /^content\.xml$/], 'odf', 'OpenDocument file', 'document'],
];

async function openPackage(
  file: InputFile,
): Promise<{ parts: ZipPart[]; kind: PackageKind } | null> {
  const { name, head } = file;
  // Windows goes by the name: it opens any .zip as a folder, and runs any .jar.
  if (!startsWith(head, LOCAL_HEADER) || /^(zip|jar)$/.test(extensionOf(name))) return null;
  const parts = (await readZipDirectory(file)) ?? [];
  const kind = KINDS.find(([needed]) =>
    needed.every((pattern) => parts.some((part) => pattern.test(part.name))),
  );
  return kind ? { parts, kind } : null;
}

/** XML, in UTF-8 or UTF-16, with or without a byte-order mark. */
function isMarkup(bytes: Uint8Array): boolean {
  const first = bytes.find((byte) => byte > 0x20 && !BYTE_ORDER_MARK_BYTES.includes(byte));
  return first === '<'.charCodeAt(0);
}

async function readPart(
  name: string,
  bytes: Uint8Array,
  relations: Relations,
  survey: DocumentSurvey,
): Promise<void> {
  if (isCompoundFile(bytes) && !runsWhenOpened(name)) return readObject(bytes, survey);
  const isXml = isMarkup(bytes);
  // Office keeps its own pictures, such as .emz, in gzip.
  const isArchive =
    !isXml && !/\.[ew]mz$|\.svgz$/i.test(name) && (await kindOfContent(memorySource(bytes)));
  if (isArchive || EMBEDDED.test(name) || runsWhenOpened(name) || isWholeFile(bytes)) {
    return survey.addFile(name, bytes);
  }
  await survey.searchPart(lastPartOf(name), bytes);
  // Without its zeros, UTF-16 that has no mark reads as UTF-8.
  if (isXml) readMarkup(name, decodeText(bytes).replaceAll('\0', ''), relations, survey);
  else if (BINARY_BOOK.test(name)) {
    for (const id of readBinaryBook(bytes, survey))
      relations.hiddenSheets.push(relationKey(name, id));
  }
}

/** What shows only once every part's relationships are known. */
async function followRelations(
  source: ByteSource,
  parts: ZipPart[],
  { targets, hiddenSheets, programs, shownLinks }: Relations,
  survey: DocumentSurvey,
): Promise<void> {
  const isMacroSheet = (type = ''): boolean => type.endsWith('macrosheet');
  if (hiddenSheets.some((key) => isMacroSheet(targets.get(key)?.type))) {
    survey.tricks.add('hidden-sheet');
  }
  for (const [key, shown] of shownLinks) {
    const { type, target } = targets.get(key) ?? {};
    if (type === 'hyperlink') survey.addLink(target!, shown);
  }
  for (const [key, isOnHover] of programs) {
    const line = targets.get(key)?.target.replaceAll('%20', ' ');
    if (line) survey.addCommand('action', line, isOnHover);
  }
  // A binary macro sheet may have any name, and only its relationship tells it from a worksheet.
  const sheets = new Set(
    [...targets.values()].flatMap(({ type, target }) =>
      isMacroSheet(type) ? target.toLowerCase().replace(/^\/?(?:xl\/)?/, 'xl/') : [],
    ),
  );
  for (const part of parts.filter(({ name }) => sheets.delete(name.toLowerCase()))) {
    const bytes = await unpackPart(source, part, survey);
    const name = lastPartOf(part.name).replace(/\.bin$/i, '');
    if (!isMarkup(bytes)) readBinaryMacroSheet(name, bytes, survey);
  }
  if (sheets.size > 0) survey.addGap({ code: 'damaged', fault: 'missing', part: 'macro' });
}

async function readParts(
  source: ByteSource,
  parts: ZipPart[],
  survey: DocumentSurvey,
): Promise<void> {
  const relations = new Relations();
  let reached = 0;
  for (const part of parts) {
    await survey.attempt({ partName: part.name }, async () => {
      const packed = await packedRange(source, part);
      // All that lies before a part's data, except the mark of its own header.
      for (const [from, to] of [
        [reached, part.offset],
        [part.offset + LOCAL_HEADER_BYTES + part.name.length, packed.offset],
      ]) {
        if (to - from > LOCAL_HEADER_BYTES) {
          await survey.search(source, { offset: from, size: to - from }, 'loose');
        }
      }
      reached = Math.max(reached, endOf(packed));
      if (part.packedSize === 0) return;
      await readPart(part.name, await unpackPart(source, part, survey), relations, survey);
    });
  }
  await survey.searchTail(source, reached);
  await followRelations(source, parts, relations, survey);
}

export const packagedDocument: Format = {
  async recognise(file) {
    const opened = await openPackage(file);
    if (!opened) return null;
    const [, format, type] = opened.kind;
    return { format, type, role: 'document' };
  },

  async read(file, context) {
    const { parts, kind } = (await openPackage(file))!;
    const [, , , noun] = kind;
    return readDocument(noun, context, (survey) => readParts(file.source, parts, survey));
  },
};
