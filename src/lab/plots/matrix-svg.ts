// Draws a confusion matrix.
import { sum } from 'd3-array';
import { markup } from '../../report/markup.ts';
import { PADDING, PLOT_WIDTH, widestOf, type Drawing } from './canvas.ts';
import type { MatrixPlot } from './plot.ts';

const TOP = 30;
/** The share of a name's width that it takes in height, slanted below its column. */
const SLANT = 0.8;

/** Each cell is shaded by its share of its row, so that small classes show as well as large ones. */
export function drawMatrix({ labels, counts }: MatrixPlot): Drawing {
  const margin = PADDING + 12 + widestOf(labels);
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
  const axes = labels.map(
    (name, index) => markup`<text x="-8" y="${middle(index) + 4}" text-anchor="end">${name}</text>
<text transform="translate(${middle(index) + 4} ${side + 10}) rotate(-50)" text-anchor="end">${name}</text>`,
  );
  return {
    width: Math.max(PLOT_WIDTH, Math.ceil(margin + side) + PADDING),
    height: Math.ceil(TOP + side + margin * SLANT),
    body: markup`<text x="${PADDING}" y="12">Rows are the true class, columns the prediction.</text>
<g transform="translate(${margin} ${TOP})">${cells}${axes}</g>`,
  };
}
