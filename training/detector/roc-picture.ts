// Draws the ROC curves of the detector's card.
import type { RocPoint } from '../../src/lab/statistics/roc.ts';

const PLOT = { left: 60, top: 20, width: 440, height: 320 };
const CANVAS = { width: 520, height: 390 };
const COLOURS = ['#1f5fa8', '#b8500f', '#2b7a4b', '#6b6b6b'];
/** False alarms go on a log scale from here, since the left edge is where thresholds lie. */
const FEWEST_FALSE_ALARMS = 0.001;
const FALSE_ALARM_TICKS = [0.001, 0.01, 0.05, 0.2, 1];
const RECALL_TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const LINE_HEIGHT = 18;

function xOf(falseAlarms: number): number {
  const place =
    Math.log(Math.max(falseAlarms, FEWEST_FALSE_ALARMS)) / Math.log(FEWEST_FALSE_ALARMS);
  return Math.round(PLOT.left + PLOT.width * (1 - place));
}

const yOf = (recall: number): number => Math.round(PLOT.top + PLOT.height * (1 - recall));

const label = (x: number, y: number, anchor: string, text: string, more = ''): string =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}" ${more}>${text}</text>`;

function axes(): string[] {
  const [left, right, top, bottom] = [xOf(0), xOf(1), yOf(1), yOf(0)];
  const [centre, middle] = [(left + right) / 2, (top + bottom) / 2];
  return [
    ...FALSE_ALARM_TICKS.flatMap((tick) => [
      `<path d="M${xOf(tick)} ${top}V${bottom}" stroke="#ddd"/>`,
      label(xOf(tick), bottom + LINE_HEIGHT, 'middle', `${tick * 100}%`),
    ]),
    ...RECALL_TICKS.flatMap((tick) => [
      `<path d="M${left} ${yOf(tick)}H${right}" stroke="#ddd"/>`,
      label(left - 6, yOf(tick) + 4, 'end', `${tick * 100}%`),
    ]),
    label(centre, bottom + 2 * LINE_HEIGHT + 4, 'middle', 'Ordinary files flagged (log scale)'),
    label(-middle, LINE_HEIGHT, 'middle', 'Malware flagged', 'transform="rotate(-90)"'),
  ];
}

/** Up to four ROC curves as an SVG document. Their names go in as markup. */
export function rocPicture(curves: { name: string; points: RocPoint[] }[]): string {
  const lines = curves.flatMap(({ name, points }, i) => {
    const corners = new Set(points.map((at) => `${xOf(at.falseAlarms)},${yOf(at.recall)}`));
    const legendY = yOf(0) - (curves.length - i) * LINE_HEIGHT + 8;
    return [
      `<polyline points="${[...corners].join(' ')}" fill="none" stroke="${COLOURS[i]}" stroke-width="2"/>`,
      label(xOf(1) - 8, legendY, 'end', name, `fill="${COLOURS[i]}"`),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${CANVAS.width} ${CANVAS.height}" width="${CANVAS.width}" font-family="sans-serif" font-size="13">`,
    '<title>ROC curves</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...axes(),
    ...lines,
    '</svg>\n',
  ].join('\n');
}
