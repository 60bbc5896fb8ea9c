// Confusion matrices, and the accuracy, precision, recall and F1 that follow from them.
import { mean, sum } from 'd3-array';
import type { MatrixPlot } from '../plots/plot.ts';
import type { LabTable } from '../result.ts';
import { percent } from './rounding.ts';

/** `counts[actual][predicted]`, with classes numbered from 0. */
export type Confusion = number[][];

export function confusionOf(actual: number[], predicted: number[], classCount: number): Confusion {
  const counts = Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
  actual.forEach((label, i) => counts[label][predicted[i]]++);
  return counts;
}

/** The test samples of several folds or repeats together. */
export function poolConfusions(confusions: Confusion[]): Confusion {
  return confusions[0].map((row, actual) =>
    row.map((_, predicted) => sum(confusions, (counts) => counts[actual][predicted])),
  );
}

export function accuracyOf(counts: Confusion): number {
  return sum(counts, (row, label) => row[label]) / sum(counts.flat());
}

interface ClassScores {
  tested: number;
  /** Each is undefined where it would divide by zero. */
  precision?: number;
  recall?: number;
  f1?: number;
}

function classScores(counts: Confusion): ClassScores[] {
  const share = (part: number, whole: number): number | undefined =>
    whole > 0 ? part / whole : undefined;
  return counts.map((row, label) => {
    const [hits, tested, answered] = [row[label], sum(row), sum(counts, (other) => other[label])];
    return {
      tested,
      precision: share(hits, answered),
      recall: share(hits, tested),
      f1: share(2 * hits, tested + answered),
    };
  });
}

/** Over the classes that were tested or predicted, as scikit-learn has it. */
export function macroF1Of(counts: Confusion): number {
  return mean(classScores(counts), ({ f1 }) => f1) ?? 0;
}

export function perClassTable(title: string, labels: string[], counts: Confusion): LabTable {
  return {
    title,
    columns: ['Class', 'Tested', 'Precision (%)', 'Recall (%)', 'F1 (%)'],
    rows: classScores(counts).map(({ tested, precision, recall, f1 }, label) => [
      labels[label],
      tested,
      ...[precision, recall, f1].map(percent),
    ]),
  };
}

export function confusionPlot(title: string, labels: string[], counts: Confusion): MatrixPlot {
  return { type: 'matrix', title, labels, counts };
}
