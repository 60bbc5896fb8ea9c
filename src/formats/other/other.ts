// Every file that no format reads: plain data, and kinds of code that are only named.
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { formatHex } from '../../common/format.ts';
import { KIB } from '../../common/sizes.ts';
import { carve } from '../carve.ts';
import { childAt } from '../child.ts';
import type { Finding } from '../finding.ts';
import type { Context, Format, InputFile, Part, Reading } from '../format.ts';
import { mailInText } from '../mail/eml.ts';
import { holdsMimeParts } from '../mail/mime-text.ts';
import { extensionOf } from '../names.ts';
import { QrSearch, MAX_PICTURE_BYTES } from '../pictures/qr-search.ts';
import { describeOther, type OtherKind } from './kinds.ts';
import { readPlainText } from './plain-text.ts';

/** More than the headers of one MIME part. */
const OVERLAP_CHARACTERS = 4 * KIB;
const ICONS = /^(ico|cur|icns)$/;

function findingOfKind(
  name: string,
  { format, type, isInert, medium = 'other' }: OtherKind,
): Finding {
  if (format === 'empty') return { code: 'empty' };
  if (extensionOf(name) === 'exe' && format !== 'apple-double') {
    return { code: 'not-a-program', type };
  }
  return isInert ? { code: 'inert', type, medium } : { code: 'unknown-data', type };
}

export async function* hiddenFiles({ source }: InputFile): AsyncGenerator<Part> {
  for await (const found of carve(source, { offset: 1, size: source.size - 1 }, { fit: 'loose' })) {
    yield 'code' in found ? found : childAt(`hidden at ${formatHex(found.offset)}`, source, found);
  }
}

async function holdsMail(source: ByteSource): Promise<boolean> {
  let text = '';
  for await (const chunk of chunksOf(source)) {
    // Without its zeros, UTF-16 reads as ASCII.
    text = text.slice(-OVERLAP_CHARACTERS) + asText(chunk).replaceAll('\0', '');
    if (holdsMimeParts(text)) return true;
  }
  return false;
}

/** A text with MIME parts is also read as the mail that a mail program would make of it. */
async function* partsOf(file: InputFile, { format }: OtherKind): AsyncGenerator<Part> {
  const { source } = file;
  if (format === 'text' && (await holdsMail(source))) {
    const whole = childAt('mail in this text.eml', source, { offset: 0, size: source.size });
    yield { ...whole, format: mailInText };
  } else yield* hiddenFiles(file);
}

async function readPicture(
  { source }: InputFile,
  reading: Reading,
  context: Context,
): Promise<Reading> {
  const qrCodes = new QrSearch(context);
  if (source.size > MAX_PICTURE_BYTES) qrCodes.skip('size');
  else await qrCodes.inFile(await source.read(0, source.size));
  return qrCodes.addTo(reading);
}

export const other: Pick<Format, 'read'> = {
  async read(file, context) {
    const kind = await describeOther(file);
    if (kind.role !== 'data') return { gaps: [{ code: 'unsupported', type: kind.type }] };
    const reading = { findings: [findingOfKind(file.name, kind)], parts: partsOf(file, kind) };
    if (kind.medium === 'text') return readPlainText(file, reading, context);
    const mayShowQrCode =
      kind.medium === 'photo' || (kind.medium === 'picture' && !ICONS.test(kind.format));
    return mayShowQrCode ? readPicture(file, reading, context) : reading;
  },
};
