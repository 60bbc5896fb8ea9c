// Draws measured percentages with their intervals, a row each, beside a paper's figures.
import { markup, type Markup } from '../../report/markup.ts';
import {
  axisOver,
  COLOURS,
  MARKS,
  marksAt,
  PADDING,
  PLOT_WIDTH,
  widestOf,
  withLegend,
  type Drawing,
} from './canvas.ts';
import type { ComparisonPlot } from './plot.ts';

const ROW_HEIGHT = 34;
/** The paper's marks lie a little below ours, so that neither hides the other. */
const OFFSET = 6;
/** For the figure that follows each label. */
const VALUE_WIDTH = 64;
const AXIS_HEIGHT = 30;

const ours = (places: string[]): Markup => marksAt(places, MARKS[0], COLOURS[0]);
const theirs = (places: string[]): Markup => marksAt(places, MARKS[3], COLOURS[1], true);

export function drawComparison({ rows, paperLabel }: ComparisonPlot): Drawing {
  const left = PADDING + widestOf(rows.map(({ label }) => label)) + VALUE_WIDTH;
  const figures = rows.flatMap(({ low, high, paper }) => [low, high, ...paper]);
  // The axis always reaches 100%, and never passes it.
  const x = axisOver([...figures, 99, 100], left + PADDING, PLOT_WIDTH - 2 * PADDING);
  const bottom = rows.length * ROW_HEIGHT;
  const grid = x.ticks.map(
    (tick) => markup`<path d="M${x.place(tick)} 0V${bottom}" stroke="currentColor" opacity=".15"/>
<text x="${x.place(tick)}" y="${bottom + 16}" text-anchor="middle" font-size="11">${tick}%</text>`,
  );
  const drawn = rows.map(({ label, value, low, high, paper }, i) => {
    const middle = (i + 0.5) * ROW_HEIGHT;
    const y = paper.length > 0 ? middle - OFFSET : middle;
    return markup`<text x="${PADDING}" y="${middle + 4}">${label}</text>
<text x="${left}" y="${middle + 4}" text-anchor="end" font-weight="600">${value.toFixed(1)}%</text>
<path d="M${x.place(low)} ${y}H${x.place(high)}" stroke="${COLOURS[0]}" stroke-width="2"/>
${ours([`${x.place(value)} ${y}`])}${theirs(paper.map((figure) => `${x.place(figure)} ${middle + OFFSET}`))}`;
  });
  return withLegend(
    { width: PLOT_WIDTH, height: bottom + AXIS_HEIGHT, body: markup`${grid}${drawn}` },
    [
      { name: 'This run, with its 95% interval', mark: (place) => ours([place]) },
      { name: paperLabel, mark: (place) => theirs([place]) },
    ],
  );
}
