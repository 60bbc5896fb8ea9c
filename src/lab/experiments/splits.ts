// Divides samples into training, validation and test sets.
import { range } from 'd3-array';
import { InputError } from '../../common/errors.ts';
import type { Examples } from '../../ml/classifiers/classifier.ts';
import type { Random } from '../../ml/random.ts';
import type { Selection } from '../datasets/selection.ts';
import { groupedFolds } from '../images/folds.ts';

const FOLDS = 10;
/** A class fills the folds in order. These are spread out, so that a small class is tested too. */
const HELD_OUT_FOLDS = [2, 5, 8];
const TWENTIETHS = 20;
const ROTATING_BLOCKS = 6;
export const DISTINCT_TESTS = ROTATING_BLOCKS - 1;

/** Indices of samples. */
export interface Split {
  train: number[];
  test: number[];
}

export function examplesAt(
  indices: number[],
  rows: Float32Array[],
  { classes, labels }: Selection,
): Examples {
  return {
    rows: indices.map((i) => rows[i]),
    labels: indices.map((i) => classes[i]),
    classCount: labels.length,
  };
}

/** A class that is all one group cannot be both learnt and tested, and is not tested. */
function splitBy(isTest: (i: number) => boolean, { classes }: Selection): Split {
  const train = range(classes.length).filter((i) => !isTest(i));
  const learnt = new Set(train.map((i) => classes[i]));
  return { train, test: range(classes.length).filter((i) => isTest(i) && learnt.has(classes[i])) };
}

function tooAlike(needed: string): InputError {
  return new InputError(
    `There are too few distinct samples to split. The run needs ${needed} that are not near-duplicates of each other.`,
  );
}

/** Stratified 70/30 and 10-fold. */
export function foldSplits(
  selection: Selection,
  random: Random,
): { holdOut: Split; folds: Split[] } {
  const foldOf = groupedFolds(selection.samples, FOLDS, random);
  const holdOut = splitBy((i) => HELD_OUT_FOLDS.includes(foldOf[i]), selection);
  if (holdOut.test.length === 0) throw tooAlike(`a class with ${HELD_OUT_FOLDS[0] + 1} samples`);
  const folds = range(FOLDS).map((fold) => splitBy((i) => foldOf[i] === fold, selection));
  return { holdOut, folds: folds.filter(({ test }) => test.length > 0) };
}

/**
 * Six stratified blocks of 15% that take turns at validation and test, and a last one of 10% that
 * always trains. That one has each class's largest group, so every class is learnt in every repeat.
 * Every split is a union of blocks, so a donor from a sample's block is always on its side.
 */
export function cutIntoBlocks(selection: Selection, random: Random): number[][] {
  const blocks = range(ROTATING_BLOCKS + 1).map((): number[] => []);
  groupedFolds(selection.samples, TWENTIETHS, random).forEach((fold, i) => {
    const alwaysTrains = fold === 0 || fold === TWENTIETHS - 1;
    blocks[alwaysTrains ? ROTATING_BLOCKS : (fold - 1) % ROTATING_BLOCKS].push(i);
  });
  if (blocks.some((block) => new Set(block.map((i) => selection.classes[i])).size < 2)) {
    throw tooAlike(`two classes with ${blocks.length} samples each`);
  }
  return blocks;
}

/** 70/15/15. No two repeats test the same sample. */
export function repeatSplit(blocks: number[][], repeat: number): Split & { validation: number[] } {
  const train = blocks.toSpliced(repeat, 2).flat();
  return { train, test: blocks[repeat], validation: blocks[repeat + 1] };
}
