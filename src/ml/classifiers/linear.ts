// Scores rows with a dense layer.
import type { Classifier } from './classifier.ts';
import { dotProducts } from './products.ts';
import { rowsOf } from './vectors.ts';

/** What every dense layer shares, however it is trained. */
export const LINEAR: Omit<Classifier, 'fit'> = {
  shapes: { kernel: ['classes', 'features'], bias: ['classes'] },
  score: ({ kernel, bias }, rows) =>
    dotProducts(rows, rowsOf(kernel)).map((products) =>
      Array.from(products, (product, label) => product + bias.values[label]),
    ),
};
