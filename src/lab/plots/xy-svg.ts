import { extent, nice, ticks } from 'd3-array';
import { markup, type Markup } from '../../report/markup.ts';
import { shortened, svgDocument } from './canvas.ts';
import type { Point, XyPlot } from './plot.ts';

const WIDTH = 640;
const AREA = { left: 64, right: WIDTH - 20, top: 46, bottom: 320 };
const LEGEND = { top: 384, rowHeight: 20, columnWidth: 200, columns: 3 };
const TICKS = 6;
/** Paul Tol's vibrant and muted colours, picked to show on both light and dark. */
const COLOURS = [
  '#2b86c5',
  '#ee7733',
  '#009988',
  '#cc3311',
  '#aa4499',
  '#999933',
  '#ee3377',
  '#33bbee',
  '#888888',
];
const MARKS = [
  'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  'm-3-3h6v6h-6z',
  'm0-4l4 7h-8z',
  'm0-4l4 4l-4 4l-4-4z',
];

interface Axis {
  ticks: number[];
  place(value: number): number;
}

function axisOver(values: number[], from: number, to: number): Axis {
  const [least = 0, most = 1] = extent(values.filter(Number.isFinite));
  const [low, high] = least === most ? [least - 1, most + 1] : nice(least, most, TICKS);
  return {
    ticks: ticks(low, high, TICKS),
    place: (value) => Number((from + ((value - low) / (high - low)) * (to - from)).toFixed(1)),
  };
}

function grid(x: Axis, y: Axis): Markup {
  return markup`${y.ticks.map(
    (
      tick,
    ) => markup`<path d="M${AREA.left} ${y.place(tick)}H${AREA.right}" stroke="currentColor" opacity=".15"/>
<text x="${AREA.left - 8}" y="${y.place(tick) + 4}" text-anchor="end">${tick}</text>`,
  )}${x.ticks.map(
    (tick) =>
      markup`<text x="${x.place(tick)}" y="${AREA.bottom + 20}" text-anchor="middle">${tick}</text>`,
  )}`;
}

export function xySvg({ type, title, xLabel, yLabel, series }: XyPlot): string {
  const all = series.flatMap(({ points }) => points);
  const x = axisOver(
    all.map((point) => point.x),
    AREA.left,
    AREA.right,
  );
  const y = axisOver(
    all.flatMap((p) => [p.y, p.low ?? p.y, p.high ?? p.y]),
    AREA.bottom,
    AREA.top,
  );
  const at = (point: Point, value = point.y): string => `${x.place(point.x)} ${y.place(value)}`;

  const drawn = series.map(({ name, points }, index) => {
    const [colour, mark] = [COLOURS[index % COLOURS.length], MARKS[index % MARKS.length]];
    const line = type === 'lines' && points.map((p, i) => `${i ? 'L' : 'M'}${at(p)}`).join('');
    const intervals = points.map((p) => p.low !== undefined && `M${at(p, p.low)}L${at(p, p.high)}`);
    const left = 22 + (index % LEGEND.columns) * LEGEND.columnWidth;
    const top = LEGEND.top + Math.floor(index / LEGEND.columns) * LEGEND.rowHeight;
    return markup`<path d="${line}${intervals}" fill="none" stroke="${colour}" stroke-width="1.6"/>
<path d="${points.map((point) => `M${at(point)}${mark}`)}M${left} ${top}${mark}" fill="${colour}"/>
<text x="${left + 10}" y="${top + 4}">${shortened(name)}</text>`;
  });

  const height = LEGEND.top + Math.ceil(series.length / LEGEND.columns) * LEGEND.rowHeight;
  return svgDocument(
    title,
    WIDTH,
    height,
    markup`${type === 'lines' && grid(x, y)}${drawn}
<text x="${(AREA.left + AREA.right) / 2}" y="${AREA.bottom + 42}" text-anchor="middle">${xLabel}</text>
<text transform="translate(18 ${(AREA.top + AREA.bottom) / 2}) rotate(-90)" text-anchor="middle">${yLabel}</text>`,
  );
}
