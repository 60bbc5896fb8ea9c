// Every file that no format reads: plain data, and kinds of code that are only named.
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { decodeText } from '../../bytes/text.ts';
import { refang } from '../../common/defang.ts';
import { formatHex } from '../../common/format.ts';
import { KIB } from '../../common/sizes.ts';
import { carve } from '../carve.ts';
import { childAt } from '../child.ts';
import type { Finding } from '../finding.ts';
import type { Context, Format, InputFile, Part, Reading } from '../format.ts';
import type { Link } from '../links/codes.ts';
import { linksInText } from '../links/find.ts';
import { webAddress, unwrapped } from '../links/unwrap.ts';
import { hostNamedBy } from '../links/judge.ts';
import { mailInText } from '../mail/eml.ts';
import { holdsMimeParts } from '../mail/mime-text.ts';
import { extensionOf } from '../names.ts';
import { QrSearch, MAX_PICTURE_BYTES } from '../pictures/qr-search.ts';
import { MAX_PREVIEW_CHARACTERS } from '../preview.ts';
import { describeOther, type OtherKind } from './kinds.ts';

/** More than the headers of one MIME part. */
const OVERLAP_CHARACTERS = 4 * KIB;
const ICONS = /^(ico|cur|icns)$/;

function whatItIs(name: string, { format, type, isInert, medium = 'other' }: OtherKind): Finding {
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

/** A text that is nothing but web addresses, such as a pasted one, is judged as those links. */
function linksAlone(text: string): Link[] {
  const addresses = refang(text)
    .trim()
    .split(/\s+/)
    .map((word) => word.replace(/^<(.*)>$/, '$1'));
  const isBare = (word: string): boolean => addresses.length === 1 && hostNamedBy(word) !== null;
  const links = addresses.map((word) => ({
    address: !webAddress(word) && isBare(word) ? `https://${word}` : word,
  }));
  return links.every(({ address }) => webAddress(address)) ? links : [];
}

async function readPlainText(
  file: InputFile,
  reading: Reading,
  { isBody, wantsPreview }: Context,
): Promise<Reading> {
  const { source, head } = file;
  if (wantsPreview) reading.preview = decodeText(await source.read(0, 4 * MAX_PREVIEW_CHARACTERS));
  if (isBody)
    return { ...reading, links: linksInText(decodeText(await source.read(0, source.size))) };
  const links =
    source.size === head.length && reading.findings![0].code === 'inert'
      ? linksAlone(decodeText(head))
      : [];
  if (links.length === 0) return reading;
  const host = unwrapped(webAddress(links[0].address)!).at(-1)!.hostname;
  return {
    identity: { format: 'link', type: 'Link', role: 'data' },
    findings: [{ code: 'link-plain', host }],
    links,
  };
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
    const reading = { findings: [whatItIs(file.name, kind)], parts: partsOf(file, kind) };
    if (kind.medium === 'text') return readPlainText(file, reading, context);
    const mayShowCode =
      kind.medium === 'photo' || (kind.medium === 'picture' && !ICONS.test(kind.format));
    return mayShowCode ? readPicture(file, reading, context) : reading;
  },
};
