// What a reader sees of a PDF's links: the text under each, and the QR codes in its pictures and shapes.
import { asText } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { decodeText } from '../../bytes/text.ts';
import { MIB } from '../../common/sizes.ts';
import { Stop, type DocumentSurvey } from '../document/survey.ts';
import { linksInText } from '../links/find.ts';
import type { GreyPicture } from '../pictures/qr-search.ts';
import { readDrawing, type Drawing } from './drawing.ts';
import type { Objects } from './objects.ts';
import { frameOfSquares, paintShapes } from './squares.ts';
import { Dictionary, type Value } from './syntax.ts';
import { readToUnicode } from './to-unicode.ts';

/** Of the drawing commands of all pages together. */
const MAX_CONTENT_BYTES = 8 * MIB;
const MAX_LINKS_A_PAGE = 200;
const MAX_FONTS = 64;
const MAX_MAP_BYTES = MIB / 4;
/** A link's box may start a little after its text does. */
const BOX_SLACK = 2;

/** The first colour of each pixel. A code shows in any colour, or among the numbers of a palette. */
function greyOf(data: Uint8Array, width: number, height: number, bits: number): GreyPicture {
  const rowBytes = Math.floor(data.length / height);
  const colours = Math.max(1, Math.floor((8 * rowBytes) / (width * bits)));
  const levels = new Uint8Array(width * height);
  let highest = 1;
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      // Of three colours the second is green, which is nearest to brightness.
      const bit = (x * colours + Number(colours >= 3)) * bits;
      const byte = data[y * rowBytes + (bit >> 3)];
      levels[i] = bits >= 8 ? byte : (byte >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
      if (levels[i] > highest) highest = levels[i];
    }
  }
  const gain = Math.floor(255 / highest);
  return { width, height, levels: gain > 1 ? levels.map((level) => level * gain) : levels };
}

export class Pages {
  private contentBytes = 0;
  private readonly decoders = new Map<Dictionary, (codes: string) => string>();

  constructor(
    private readonly objects: Objects,
    private readonly survey: DocumentSurvey,
  ) {}

  /** A viewer shows what it can, so nothing that fails here is damage to the file. */
  async read(): Promise<void> {
    const { objects, survey } = this;
    for (const { value } of objects.stored) {
      if (!(value instanceof Dictionary)) continue;
      try {
        const subtype = value.stream && objects.get(value, 'Subtype');
        if (subtype === 'Image') await this.readPicture(value);
        else if (subtype === 'Form') await this.readShapes([value]);
        else if (objects.get(value, 'Type') === 'Page') await this.readPage(value);
      } catch (error) {
        if (error instanceof Stop) return survey.qrCodes.skip('size');
        if (!(error instanceof DamageError)) throw error;
        survey.qrCodes.skip('kind');
      }
    }
  }

  private listed(dictionary: Value, key: string): Value[] {
    return [this.objects.get(dictionary, key)]
      .flat()
      .flatMap((item) => this.objects.all(item).slice(-1));
  }

  private async readPicture(picture: Dictionary): Promise<void> {
    const { objects, survey } = this;
    const [width, height, bits] = ['Width', 'Height', 'BitsPerComponent'].map((key) =>
      Math.floor(Number(objects.get(picture, key) ?? 1)),
    );
    if (/^DCT/.test(String(this.listed(picture, 'Filter').at(-1)))) {
      return survey.qrCodes.inFile(objects.decode(picture, -1));
    }
    if (![1, 2, 4, 8, 16].includes(bits) || !survey.qrCodes.admits(width, height)) return;
    await survey.qrCodes.inPixels(greyOf(objects.decode(picture), width, height, bits));
  }

  private async readShapes(streams: Value[]): Promise<Drawing> {
    const { objects, survey } = this;
    let content = '';
    for (const stream of streams) {
      if (this.contentBytes > MAX_CONTENT_BYTES) break;
      const bytes = stream instanceof Dictionary ? objects.decode(stream) : new Uint8Array();
      content += `${asText(bytes.subarray(0, MAX_CONTENT_BYTES))}\n`;
      this.contentBytes += bytes.length;
    }
    if (this.contentBytes > MAX_CONTENT_BYTES) survey.qrCodes.skip('size');
    const drawing = readDrawing(content);
    const frame = frameOfSquares(drawing.shapes);
    if (frame && survey.qrCodes.admits(frame.width, frame.height)) {
      await survey.qrCodes.inPixels(paintShapes(drawing.shapes, frame));
    }
    return drawing;
  }

  private decoderOf(page: Dictionary, font: string): (codes: string) => string {
    const { objects, decoders } = this;
    const resources =
      objects.get(page, 'Resources') ?? objects.get(objects.get(page, 'Parent'), 'Resources');
    const map = objects.get(objects.get(objects.get(resources, 'Font'), font), 'ToUnicode');
    if (!(map instanceof Dictionary)) return String;
    if (!decoders.has(map) && decoders.size < MAX_FONTS) {
      decoders.set(map, readToUnicode(asText(objects.decode(map).subarray(0, MAX_MAP_BYTES))));
    }
    return decoders.get(map) ?? String;
  }

  private async readPage(page: Dictionary): Promise<void> {
    const { objects, survey } = this;
    const drawing = await this.readShapes(this.listed(page, 'Contents'));
    const annotations = this.listed(page, 'Annots').slice(0, MAX_LINKS_A_PAGE);

    const texts = drawing.texts.map(({ at, codes, font }) => ({
      at,
      text: this.decoderOf(page, font)(codes),
    }));
    const written = texts
      .map(({ at: [, y], text }, i) => {
        const startsLine = i === 0 || Math.abs(y - texts[i - 1].at[1]) > BOX_SLACK;
        return `${startsLine ? '\n' : ''}${text.replace(/\p{Cc}/gu, '')}`;
      })
      .join('');
    survey.preview?.add(written);
    // Viewers let the reader click an address that is only written.
    if (annotations.length === 0)
      for (const { address } of linksInText(written)) survey.addLink(address);
    for (const annotation of annotations) {
      const address = objects.get(objects.get(annotation, 'A'), 'URI');
      const [x1, y1, x2, y2] = this.listed(annotation, 'Rect').map(Number);
      const isWithin = (value: number, a: number, b: number): boolean =>
        value >= Math.min(a, b) - BOX_SLACK && value < Math.max(a, b);
      const shown = texts
        .filter(({ at: [x, y] }) => isWithin(x, x1, x2) && isWithin(y, y1, y2))
        .map(({ text }) => text)
        .join('');
      // The letters of a font without a map cannot be read.
      if (!(address instanceof Uint8Array) || !/^[ -~]+$/.test(shown)) continue;
      // The text may run on past the link's box.
      survey.addLink(
        decodeText(address),
        /^\s*(?:https?:\/\/|www\.)\S+/i.exec(shown)?.[0] ?? shown,
      );
    }
  }
}
