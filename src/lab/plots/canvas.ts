// What every plot shares: its frame with title and caption, its colours, axes and legend.
import { extent, max, nice, sum, ticks } from 'd3-array';
import { printable } from '../../common/printable.ts';
import { markup, type Markup } from '../../report/markup.ts';

export const PLOT_WIDTH = 640;
export const PADDING = 16;
const LINE_HEIGHT = 20;
const FONT_SIZE = { text: 13, title: 15, caption: 11 };
const TICKS = 6;
/** Room for a legend's mark before its name, and a gap after it. */
const LEGEND_SPACE = 36;
/** Paul Tol's vibrant and muted colours, picked to show on both light and dark. */
// prettier-ignore
export const COLOURS = [
  '#2b86c5', '#ee7733', '#009988', '#cc3311', '#aa4499', '#999933', '#ee3377', '#33bbee', '#888888',
];
/** Paths to follow a move to the point: a circle, a square, a triangle and a diamond. */
export const MARKS = [
  'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  'm-3-3h6v6h-6z',
  'm0-4l4 7h-8z',
  'm0-4l4 4l-4 4l-4-4z',
];

/** A plot's content, drawn from its own top left corner. */
export interface Drawing {
  width: number;
  height: number;
  body: Markup;
}

/** A generous guess, since a worker or a terminal cannot measure the reader's font. */
export function textWidth(text: string, fontSize = FONT_SIZE.text): number {
  const ems = (character: string): number => {
    if (/[MWmw@]/.test(character) || character >= '\u2e80') return 1;
    return /\p{Lu}/u.test(character) ? 0.75 : 0.58;
  };
  return Math.ceil(fontSize * sum(printable(text), ems));
}

export const widestOf = (texts: string[]): number => max(texts, (text) => textWidth(text)) ?? 0;

/** Breaks between words. A word that is too long for a line is broken wherever the line is full. */
function wrap(text: string, width: number, fontSize: number): string[] {
  const fits = (line: string): boolean => textWidth(line, fontSize) <= width;
  const pieces = text.split(/(?<= )/).flatMap((word) => (fits(word) ? word : [...word]));
  const lines: string[] = [];
  for (const piece of pieces) {
    lines.push(lines.length > 0 && fits(lines.at(-1) + piece) ? lines.pop() + piece : piece);
  }
  return lines;
}

export interface Axis {
  ticks: number[];
  place(value: number): number;
}

export function axisOver(values: number[], from: number, to: number): Axis {
  const [least = 0, most = 1] = extent(values.filter(Number.isFinite));
  const [low, high] = least === most ? [least - 1, most + 1] : nice(least, most, TICKS);
  return {
    ticks: ticks(low, high, TICKS),
    place: (value) => Number((from + ((value - low) / (high - low)) * (to - from)).toFixed(1)),
  };
}

/** A mark at each "x y". A paper's figures are hollow. */
export function marksAt(places: string[], shape: string, colour: string, hollow = false): Markup {
  const path = places.map((place) => `M${place}${shape}`);
  return markup`<path d="${path}" fill="${hollow ? 'none' : colour}" stroke="${colour}"/>`;
}

/** Adds a legend below the drawing, in as many columns as the longest name allows. */
export function withLegend(
  drawing: Drawing,
  entries: { name: string; mark(place: string): Markup }[],
): Drawing {
  const columnWidth = LEGEND_SPACE + widestOf(entries.map(({ name }) => name));
  const width = Math.max(drawing.width, columnWidth + PADDING);
  const columns = Math.floor((width - PADDING) / columnWidth);
  const legend = entries.map(({ name, mark }, i) => {
    const left = PADDING + 6 + (i % columns) * columnWidth;
    const top = drawing.height + (Math.floor(i / columns) + 0.5) * LINE_HEIGHT;
    return markup`${mark(`${left} ${top}`)}<text x="${left + 10}" y="${top + 4}">${name}</text>`;
  });
  const height = drawing.height + Math.ceil(entries.length / columns) * LINE_HEIGHT;
  return { width, height, body: markup`${drawing.body}${legend}` };
}

/** A stand-alone picture that follows the reader's light or dark setting. */
export function svgDocument(title: string, caption: string, drawing: Drawing): string {
  const { width } = drawing;
  const paragraph = (text: string, fontSize: number, top: number): Markup[] =>
    wrap(text, width - 2 * PADDING, fontSize).map(
      (line, i) =>
        markup`<text x="${PADDING}" y="${top + (i + 1) * LINE_HEIGHT}" font-size="${fontSize}">${line}</text>`,
    );
  const heading = paragraph(title, FONT_SIZE.title, 6);
  const top = PADDING + heading.length * LINE_HEIGHT;
  const footer = caption ? paragraph(caption, FONT_SIZE.caption, top + drawing.height) : [];
  const height = top + drawing.height + footer.length * LINE_HEIGHT + PADDING;
  const { source } =
    markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="${FONT_SIZE.text}" fill="currentColor">
<title>${title}</title>
<style>svg { color: #1c1e21; background: #fffefb } @media (prefers-color-scheme: dark) { svg { color: #e9e7e2; background: #1e2125 } }</style>
<g font-weight="600">${heading}</g>
<g transform="translate(0 ${top})">${drawing.body}</g>
<g opacity=".75">${footer}</g>
</svg>
`;
  // XML allows these nowhere, not even as references.
  return source.replace(/[\ufffe\uffff\p{Cs}]/gu, '\ufffd');
}
