// Guesses which table rows are stock stubs.
import type { HeaderVector } from '../../src/formats/pe/header-vector.ts';
import type { Sample } from './samples.ts';

/** A stub's code changes about this much from release to release. */
const CODE_TOLERANCE = 0.1;

const isAlike = (a: HeaderVector, b: HeaderVector): boolean =>
  a.Machine === b.Machine &&
  a.Subsystem === b.Subsystem &&
  a.MajorLinkerVersion === b.MajorLinkerVersion &&
  Math.abs(a.NumberOfSections - b.NumberOfSections) <= 1 &&
  Math.abs(a.SizeOfCode - b.SizeOfCode) <= CODE_TOLERANCE * b.SizeOfCode;

/** A row shows no stub, so this guesses: does its header resemble one of the corpus's stock stubs? */
export function stubLikeness(samples: Sample[]): (sample: Sample) => boolean {
  const stubs = samples.filter(({ origin }) => origin?.stub);
  const alike = samples.filter(({ header }) => stubs.some((stub) => isAlike(header, stub.header)));
  const headers = new Set(alike.map(({ header }) => header));
  return ({ header }) => headers.has(header);
}
