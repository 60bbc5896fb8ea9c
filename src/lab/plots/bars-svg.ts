// Draws a few values for each row as bars, each with its figure.
import { max } from 'd3-array';
import { markup } from '../../report/markup.ts';
import { COLOURS, MARKS, marksAt, PADDING, withLegend, type Drawing } from './canvas.ts';
import type { BarPlot } from './plot.ts';

const WIDTH = 480;
const [LABEL_HEIGHT, BAR_HEIGHT, ROW_GAP, FIGURE_WIDTH] = [20, 16, 8, 76];

export function drawBars({ rows, names, unit }: BarPlot): Drawing {
  const longest = max(rows.flatMap(({ values }) => values.map((value) => value ?? 0))) || 1;
  const rowHeight = LABEL_HEIGHT + names.length * BAR_HEIGHT + ROW_GAP;
  const drawn = rows.map(({ label, values }, row) => {
    const bars = values.map((value, i) => {
      const top = LABEL_HEIGHT + i * BAR_HEIGHT;
      const length = Math.ceil(((value ?? 0) / longest) * (WIDTH - 2 * PADDING - FIGURE_WIDTH));
      const figure = value === null ? 'not run' : `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`;
      return markup`<rect x="${PADDING}" y="${top}" width="${length}" height="${BAR_HEIGHT - 3}" fill="${COLOURS[i]}"/>
<text x="${PADDING + length + 6}" y="${top + 11}" font-size="11">${figure}</text>`;
    });
    return markup`<g transform="translate(0 ${row * rowHeight})"><text x="${PADDING}" y="14">${label}</text>${bars}</g>`;
  });
  return withLegend(
    { width: WIDTH, height: rows.length * rowHeight, body: markup`${drawn}` },
    names.map((name, i) => ({ name, mark: (place) => marksAt([place], MARKS[1], COLOURS[i]) })),
  );
}
