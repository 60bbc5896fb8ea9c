// Plots embeddings in two dimensions, by principal component analysis.
import { mean, range } from 'd3-array';
import type { XyPlot } from '../plots/plot.ts';
import { dot } from '../../ml/classifiers/vectors.ts';
import { seededRandom } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';

/** More points would overlap. */
const MAX_POINTS = 1000;
const POWER_STEPS = 50;

function addTimes(target: Float32Array, factor: number, values: Float32Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
}

/** Each centred row's place along the axis of most variance, which is then taken out of the rows. */
function takeComponent(rows: Float32Array[]): number[] {
  let axis = rows[0].map(seededRandom(0));
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = new Float32Array(axis.length);
    for (const row of rows) addTimes(next, dot(row, axis), row);
    const length = Math.sqrt(dot(next, next)) || 1;
    axis = next.map((value) => value / length);
  }
  const places = rows.map((row) => dot(row, axis));
  rows.forEach((row, i) => addTimes(row, -places[i], axis));
  return places;
}

/** The first two principal components, by power iteration: a full PCA of 1,000 features is slow. */
export function embeddingMap(
  title: string,
  rows: Float32Array[],
  { labels, classes }: Pick<Selection, 'labels' | 'classes'>,
): XyPlot {
  const shown = range(0, rows.length, Math.ceil(rows.length / MAX_POINTS));
  const centre = rows[0].map((_, feature) => mean(shown, (i) => rows[i][feature])!);
  const centred = shown.map((i) => rows[i].map((value, feature) => value - centre[feature]));
  const [xs, ys] = [takeComponent(centred), takeComponent(centred)];
  const points = shown.map((_, i) => ({ x: xs[i], y: ys[i] }));
  return {
    type: 'scatter',
    title,
    xLabel: 'First principal component',
    yLabel: 'Second principal component',
    series: labels.map((name, label) => ({
      name,
      points: points.filter((_, i) => classes[shown[i]] === label),
    })),
  };
}
