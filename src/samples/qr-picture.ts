// Draws a QR code, for the tour and for tests.
import { encode } from 'fast-png';
import { create } from 'qrcode';

/** The blank squares that readers need around a code. */
const MARGIN = 4;

/** The code's rows, with its margin. True is dark. */
export function qrSquares(text: string): boolean[][] {
  const { modules } = create(text);
  const places = Array.from({ length: modules.size + 2 * MARGIN }, (_, at) => at - MARGIN);
  const isInside = (at: number): boolean => at >= 0 && at < modules.size;
  return places.map((y) => places.map((x) => isInside(x) && isInside(y) && modules.get(y, x) > 0));
}

export interface QrStyle {
  pixelsPerSquare?: number;
  degrees?: number;
  isInverted?: boolean;
}

/** One byte a pixel. */
export function qrPixels(
  text: string,
  { pixelsPerSquare = 4, degrees = 0, isInverted = false }: QrStyle = {},
): { side: number; data: Uint8Array } {
  const squares = qrSquares(text);
  const angle = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const side = Math.ceil(squares.length * pixelsPerSquare * (Math.abs(cos) + Math.abs(sin)));
  const squareAt = (offset: number): number =>
    Math.floor(offset / pixelsPerSquare + squares.length / 2);
  const data = new Uint8Array(side * side).map((_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)].map((pixel) => pixel + 0.5 - side / 2);
    const isDark = squares[squareAt(y * cos - x * sin)]?.[squareAt(x * cos + y * sin)] ?? false;
    return isDark === isInverted ? 255 : 0;
  });
  return { side, data };
}

export function qrPng(text: string, style?: QrStyle): Uint8Array {
  const { side, data } = qrPixels(text, style);
  return encode({ width: side, height: side, data, channels: 1 });
}
