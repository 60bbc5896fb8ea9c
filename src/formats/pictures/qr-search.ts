// Looks for QR codes in the pictures of one file, under the scan's limit on pixels.
import { decode as decodePng, convertIndexedToRgb } from 'fast-png';
import { imageSize } from 'image-size';
import { asText } from '../../bytes/bytes.ts';
import { MIB } from '../../common/sizes.ts';
import type { Context, Reading } from '../format.ts';
import type { Link } from '../links/codes.ts';
import { linksInText } from '../links/find.ts';
import { hostNamedBy } from '../links/shown.ts';
import { barePng } from './png.ts';
import { decodeQrCodes } from './qr-engine.ts';

export const MAX_PICTURE_BYTES = 64 * MIB;
const MAX_PICTURE_PIXELS = 64e6;
const MAX_TRANSPARENT_PIXELS = 4e6;
/** The smallest code has this many squares on a side. */
const MIN_SIDE = 21;
/** PNG, JPEG, GIF and BMP. */
const READABLE = /^(?:\x89PNG|\xff\xd8\xff|GIF8|BM[^]{4}\0{4})/;
const PNG_COLOUR_TYPE = 25;

/** One byte a pixel. */
export interface GreyPicture {
  width: number;
  height: number;
  levels: Uint8Array;
}

export const isReadablePicture = (bytes: Uint8Array): boolean =>
  READABLE.test(asText(bytes.subarray(0, 10)));

function sizeOf(bytes: Uint8Array): { width: number; height: number; type?: string } | null {
  try {
    return isReadablePicture(bytes) ? imageSize(bytes) : null;
  } catch {
    return null;
  }
}

const isTransparent = (png: Uint8Array): boolean =>
  png[PNG_COLOUR_TYPE] >= 4 || asText(png.subarray(0, 2048)).includes('tRNS');

/** The engine ignores transparency, so a black code on nothing would be all black to it. */
function opacityOf(bytes: Uint8Array): GreyPicture | null {
  try {
    const png = decodePng(bytes);
    const { width, height } = png;
    const data = png.palette ? convertIndexedToRgb(png) : png.data;
    const [channels, shift] = [data.length / (width * height), png.depth === 16 ? 8 : 0];
    if (channels !== 2 && channels !== 4) return null;
    const levels = new Uint8Array(width * height);
    for (let i = 0; i < levels.length; i++)
      levels[i] = 255 - (data[(i + 1) * channels - 1] >> shift);
    return levels.some((level) => level > 0) ? { width, height, levels } : null;
  } catch {
    return null;
  }
}

/** As a PGM file, which takes a quarter of the memory of four channels. */
function asPgmFile({ width, height, levels }: GreyPicture): Uint8Array {
  const header = new TextEncoder().encode(`P5 ${width} ${height} 255\n`);
  const file = new Uint8Array(header.length + levels.length);
  file.set(header);
  file.set(levels, header.length);
  return file;
}

export class QrSearch {
  private readonly texts = new Set<string>();
  /** Why some picture was not searched. */
  private skipped: 'kind' | 'size' | null = null;

  constructor(private readonly context: Pick<Context, 'budget' | 'mail'>) {}

  skip(why: 'kind' | 'size'): void {
    if (this.skipped !== 'size') this.skipped = why;
  }

  /** Whether a picture of that size is to be searched. It is charged to the budget if so. */
  admits(width: number, height: number): boolean {
    if (!(Math.min(width, height) >= MIN_SIDE)) return false;
    const pixels = width * height;
    const isAdmitted = pixels <= MAX_PICTURE_PIXELS && this.context.budget.admitPixels(pixels);
    if (!isAdmitted) this.skip('size');
    return isAdmitted;
  }

  async inFile(file: Uint8Array): Promise<void> {
    const size = sizeOf(file);
    if (!size) return this.skip('kind');
    if (!this.admits(size.width, size.height)) return;
    const [isPng, pixels] = [size.type === 'png', size.width * size.height];
    const bytes = isPng ? barePng(file, pixels) : file;
    if (!bytes) return this.skip('size');
    if (await this.decode(bytes)) return;
    const mayCheckOpacity = isPng && pixels <= MAX_TRANSPARENT_PIXELS;
    const opacity = mayCheckOpacity && isTransparent(bytes) && opacityOf(bytes);
    if (opacity) await this.inPixels(opacity);
  }

  /** For a picture that `admits` has accepted. */
  async inPixels(picture: GreyPicture): Promise<void> {
    await this.decode(asPgmFile(picture));
  }

  /** Adds what was found to a format's reading. Whoever sends an e-mail could hide a code behind a limit. */
  addTo(reading: Reading): Reading {
    const links = [...this.texts].flatMap((text): Link[] => {
      // A phone opens a bare name as a site too.
      const found = linksInText(
        hostNamedBy(text) && !text.includes('://') ? `https://${text}` : text,
      );
      return (found.length > 0 ? found : [{ address: '' }]).map((link) => ({
        ...link,
        isQrCode: true,
      }));
    });
    const result = { ...reading, links: [...links, ...(reading.links ?? [])] };
    if (this.skipped === 'size' && this.context.mail) {
      result.gaps = [
        ...(reading.gaps ?? []),
        { code: 'limit', limit: 'pixels', max: MAX_PICTURE_PIXELS },
      ];
    } else if (this.skipped) {
      const isMailed = this.context.mail !== undefined;
      result.findings = [...(reading.findings ?? []), { code: 'qr-unread', isMailed }];
    }
    return result;
  }

  private async decode(file: Uint8Array): Promise<boolean> {
    const texts = await decodeQrCodes(file);
    if (!texts) this.skip('kind');
    for (const text of texts ?? []) this.texts.add(text);
    return Boolean(texts?.length);
  }
}
