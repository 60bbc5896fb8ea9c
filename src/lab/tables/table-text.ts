// Gets a table's text from its file: plain, gzipped or in a zip.
import { fileTypeFromBuffer } from 'file-type';
import type { ByteSource } from '../../bytes/byte-source.ts';
import type { Entry } from '../../bytes/entry.ts';
import { decodeText } from '../../bytes/text.ts';
import { InputError } from '../../common/errors.ts';
import { formatSize } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';
import { zipEntries } from '../../formats/archive/zip.ts';
import { isHidden } from '../datasets/layout.ts';
import { listOf } from '../wording.ts';

const LARGEST_TABLE = 128 * MIB;
const TOO_LARGE = `The table is larger than ${formatSize(LARGEST_TABLE)}. Split it into parts.`;
const TABLE_NAME = /\.(csv|tsv|psv|tab)$/i;
const OTHER_ARCHIVES = /^(7z|rar|tar|tar\.gz|bz2|xz|zst|lz4?|cab)$/;
const WORKBOOKS = /^(xls[xm]|ods|cfb)$/;
/** Enough for a format's signature, and for the first names in a workbook's zip. */
const SIGNATURE_BYTES = 64 * 1024;

/** The format's usual extension; empty for text. Refuses the formats that the Lab cannot open. */
export async function containerOf(source: ByteSource): Promise<string> {
  const start = await source.read(0, SIGNATURE_BYTES);
  const { ext = '' } = (await fileTypeFromBuffer(start).catch(() => undefined)) ?? {};
  if (OTHER_ARCHIVES.test(ext)) {
    throw new InputError(`That is a .${ext} archive. Extract it first, or use a zip instead.`);
  }
  if (WORKBOOKS.test(ext)) {
    throw new InputError('That is a workbook. Save its sheet as "CSV UTF-8".');
  }
  return ext;
}

async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
      output.enqueue(chunk);
    },
  });
  const packed = new Blob([bytes as BlobPart]).stream();
  const unpacked = packed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit);
  const buffer = await new Response(unpacked).arrayBuffer().catch(() => {
    throw new InputError(size > LARGEST_TABLE ? TOO_LARGE : 'The gzip file is damaged or cut off.');
  });
  return new Uint8Array(buffer);
}

/** The files in a zip that are named as tables, or else its only file if that is text. */
export function tablesAmong(entries: Entry[]): Entry[] {
  const files = entries.filter(({ path }) => !isHidden(path));
  const isLoneText = files.length === 1 && /\.txt$/i.test(files[0].path);
  return isLoneText ? files : files.filter(({ path }) => TABLE_NAME.test(path));
}

async function unzip(zip: ByteSource): Promise<Uint8Array> {
  const tables = tablesAmong(await zipEntries(zip));
  if (tables.length === 0) throw new InputError('The zip contains no .csv or .tsv file.');
  if (tables.length > 1) {
    const names = listOf(tables.map(({ path }) => path));
    throw new InputError(
      `The zip contains several tables: ${names}. Extract the zip, and choose one table.`,
    );
  }
  if (tables[0].size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
  return tables[0].open((table) => table.read(0, table.size));
}

export async function readTableText(source: ByteSource): Promise<string> {
  const container = await containerOf(source);
  if (container === 'zip') return decodeText(await unzip(source));
  if (source.size > LARGEST_TABLE) throw new InputError(TOO_LARGE);
  const bytes = await source.read(0, source.size);
  return decodeText(container === 'gz' ? await gunzip(bytes) : bytes);
}
