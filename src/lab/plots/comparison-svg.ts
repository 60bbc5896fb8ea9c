// Draws measured percentages with their intervals, a row each, beside a paper's figures.
import { markup, type Markup } from '../../report/markup.ts';
import { axisOver, COLOURS, MARKS, marksAt, PADDING, withLegend, type Drawing } from './canvas.ts';
import type { ComparisonPlot } from './plot.ts';

/** Narrower than the other plots, so that a phone can show it whole. */
const WIDTH = 480;
const ROW_HEIGHT = 46;
/** From a row's top. The paper's marks lie below ours, so that neither hides the other. */
const LINES = { label: 14, ours: 25, paper: 35 };
const AXIS_HEIGHT = 30;

const ours = (places: string[]): Markup => marksAt(places, MARKS[0], COLOURS[0]);
const theirs = (places: string[]): Markup => marksAt(places, MARKS[3], COLOURS[1], true);

export function drawComparison({ rows, paperLabel }: ComparisonPlot): Drawing {
  const figures = rows.flatMap(({ low, high, paper }) => [low, high, ...paper]);
  // The axis always reaches 100%, and never passes it.
  const x = axisOver([...figures, 99, 100], 2 * PADDING, WIDTH - 2 * PADDING);
  const bottom = rows.length * ROW_HEIGHT;
  const axis = x.ticks.map(
    (tick) =>
      markup`<text x="${x.place(tick)}" y="${bottom + 12}" text-anchor="middle" font-size="11">${tick}%</text>`,
  );
  const drawn = rows.map(({ label, value, low, high, paper }, i) => {
    const grid = x.ticks.map((tick) => `M${x.place(tick)} ${LINES.ours - 5}V${LINES.paper + 5}`);
    return markup`<g transform="translate(0 ${i * ROW_HEIGHT})">
<text x="${PADDING}" y="${LINES.label}">${label}: <tspan font-weight="600">${value.toFixed(1)}%</tspan></text>
<path d="${grid}" stroke="currentColor" opacity=".15"/>
<path d="M${x.place(low)} ${LINES.ours}H${x.place(high)}" stroke="${COLOURS[0]}" stroke-width="2"/>
${ours([`${x.place(value)} ${LINES.ours}`])}${theirs(paper.map((figure) => `${x.place(figure)} ${LINES.paper}`))}</g>`;
  });
  return withLegend({ width: WIDTH, height: bottom + AXIS_HEIGHT, body: markup`${drawn}${axis}` }, [
    { name: 'This run, with its 95% interval', mark: (place) => ours([place]) },
    { name: paperLabel, mark: (place) => theirs([place]) },
  ]);
}
