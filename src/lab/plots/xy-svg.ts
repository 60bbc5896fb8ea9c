// Draws series of points, as lines or as a scatter plot.
import { markup, type Markup } from '../../report/markup.ts';
import {
  axisOver,
  COLOURS,
  MARKS,
  marksAt,
  PLOT_WIDTH,
  withLegend,
  type Axis,
  type Drawing,
} from './canvas.ts';
import type { Point, XyPlot } from './plot.ts';

const AREA = { left: 64, right: PLOT_WIDTH - 20, top: 10, bottom: 284 };
const AXIS_HEIGHT = 54;

function grid(x: Axis, y: Axis): Markup {
  const rows = y.ticks.map(
    (tick) =>
      markup`<path d="M${AREA.left} ${y.place(tick)}H${AREA.right}" stroke="currentColor" opacity=".15"/>
<text x="${AREA.left - 8}" y="${y.place(tick) + 4}" text-anchor="end">${tick}</text>`,
  );
  const columns = x.ticks.map(
    (tick) =>
      markup`<text x="${x.place(tick)}" y="${AREA.bottom + 20}" text-anchor="middle">${tick}</text>`,
  );
  return markup`${rows}${columns}`;
}

export function drawXy({ type, xLabel, yLabel, series }: XyPlot): Drawing {
  const all = series.flatMap(({ points }) => points);
  const xs = all.map((point) => point.x);
  const ys = all.flatMap(({ y, low = y, high = y }) => [y, low, high]);
  const [x, y] = [axisOver(xs, AREA.left, AREA.right), axisOver(ys, AREA.bottom, AREA.top)];
  const at = (point: Point, value = point.y): string => `${x.place(point.x)} ${y.place(value)}`;

  const drawn = series.map(({ name, points, publishedFor }, index) => {
    const [style, published] = [publishedFor ?? index, publishedFor !== undefined];
    const [colour, shape] = [COLOURS[style % COLOURS.length], MARKS[style % MARKS.length]];
    const marks = (places: string[]): Markup => marksAt(places, shape, colour, published);
    const line = type === 'lines' && points.map((p, i) => `${i ? 'L' : 'M'}${at(p)}`).join('');
    const intervals = points.map((p) => p.low !== undefined && `M${at(p, p.low)}L${at(p, p.high)}`);
    const body = markup`<path d="${line}${intervals}" fill="none" stroke="${colour}" stroke-width="1.6" stroke-dasharray="${published ? '3 4' : 'none'}"/>
${marks(points.map((point) => at(point)))}`;
    return { name, body, mark: (place: string) => marks([place]) };
  });

  const body = markup`${type === 'lines' && grid(x, y)}${drawn.map((one) => one.body)}
<text x="${(AREA.left + AREA.right) / 2}" y="${AREA.bottom + 42}" text-anchor="middle">${xLabel}</text>
<text transform="translate(18 ${(AREA.top + AREA.bottom) / 2}) rotate(-90)" text-anchor="middle">${yLabel}</text>`;
  return withLegend({ width: PLOT_WIDTH, height: AREA.bottom + AXIS_HEIGHT, body }, drawn);
}
