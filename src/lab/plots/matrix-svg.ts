import { max, sum } from 'd3-array';
import { markup } from '../../report/markup.ts';
import { shortened, svgDocument } from './canvas.ts';
import type { MatrixPlot } from './plot.ts';

const TOP = 66;
const MIN_WIDTH = 640;
const CHARACTER_WIDTH = 7.5;

/** Each cell is shaded by its share of its row, so that small classes show as well as large ones. */
export function matrixSvg({ title, labels, counts }: MatrixPlot): string {
  const names = labels.map(shortened);
  const margin = 28 + CHARACTER_WIDTH * (max(names, (name) => name.length) ?? 0);
  const cell = Math.max(34, Math.min(80, 340 / labels.length));
  const side = cell * labels.length;
  const middle = (index: number): number => (index + 0.5) * cell;
  const cells = counts.map((row, actual) =>
    row.map(
      (count, predicted) =>
        markup`<rect x="${predicted * cell}" y="${actual * cell}" width="${cell - 1}" height="${cell - 1}" fill="#2b86c5" opacity="${(0.05 + (0.6 * count) / (sum(row) || 1)).toFixed(2)}"/>${
          count > 0 &&
          markup`<text x="${middle(predicted)}" y="${middle(actual) + 4}" text-anchor="middle">${count}</text>`
        }`,
    ),
  );
  const axes = names.map(
    (name, index) => markup`<text x="-8" y="${middle(index) + 4}" text-anchor="end">${name}</text>
<text transform="translate(${middle(index) + 4} ${side + 10}) rotate(-50)" text-anchor="end">${name}</text>`,
  );
  return svgDocument(
    title,
    Math.max(MIN_WIDTH, margin + side + 20),
    TOP + side + margin * 0.8,
    markup`<text x="16" y="48">Rows are the true class, columns the answer.</text>
<g transform="translate(${margin} ${TOP})">${cells}${axes}</g>`,
  );
}
