import { describe, expect, it } from 'vitest';
import { standardized } from './classifier.ts';
import { elm } from './elm.ts';
import { knn } from './knn.ts';
import reference from './scores.reference.json';
import { setRidge } from './set-ridge.ts';
import { softmaxHead } from './softmax-head.ts';
import { svm } from './svm.ts';

const rows = reference.rows.map((row) => Float32Array.from(row));
const { labels } = reference;
const examples = { rows: rows.slice(0, labels.length), labels, classCount: 4 };
const unseen = rows.slice(labels.length);
const CLASSIFIERS = { knn: knn(5), svm: svm(3), elm: elm(12, 0.5), softmaxHead: softmaxHead(0.1) };

function fit(classifier, training) {
  const draws = [...reference.draws];
  return classifier.fit(training, () => draws.shift());
}

describe.each(Object.keys(CLASSIFIERS))('%s', (name) => {
  const classifier = standardized(CLASSIFIERS[name]);

  it('scores unseen rows as scikit-learn or NumPy does', () => {
    const weights = fit(classifier, examples);
    const scores = classifier.score(weights, unseen).flat();
    expect(scores).toEqual(reference[name].flat().map((score) => expect.closeTo(score, 2)));
  });

  it('copes with a constant feature, repeated rows and a class without examples', () => {
    const flat = examples.rows.map((row) => row.with(0, 7));
    const awkward = { rows: [...flat, ...flat], labels: [...labels, ...labels], classCount: 5 };
    const [scores] = classifier.score(fit(classifier, awkward), flat);
    expect(scores.every(Number.isFinite)).toBe(true);
    expect(scores[4]).toBeLessThan(Math.max(...scores));
  });
});

it("scores sets as scikit-learn's kernel ridge does, and a stranger with zeros", () => {
  const sets = reference.sets.map((row) =>
    Float32Array.from(row.flatMap((has, i) => (has ? i : []))),
  );
  const classifier = setRidge(3, 0.2);
  const weights = fit(classifier, { ...examples, rows: sets.slice(0, labels.length) });
  const scores = classifier.score(weights, sets.slice(labels.length)).flat();
  expect(scores).toEqual(reference.setRidge.flat().map((score) => expect.closeTo(score, 4)));
  expect(classifier.score(weights, [Float32Array.of(98, 99)])).toEqual([[0, 0, 0, 0]]);
});
