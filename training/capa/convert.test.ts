import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FeatureIndex } from '../../src/code/capa/feature-index.ts';
import { capaRule } from '../../src/testing/capa-rules.ts';
import { convertCapaRules } from './convert.ts';
import { literalsOf } from './literals.ts';

it('names the rules that it cannot evaluate, and those that build on them', () => {
  const { rules, unsupported } = convertCapaRules(
    [
      capaRule('builds on it', 'function', 'and: [basic block: [match: has a new feature]]'),
      capaRule('has a new feature', 'basic block', 'or: [characteristic: unheard of]'),
      capaRule('has an unknown class', 'function', 'or: [com/class: Unheard]'),
      capaRule('is fine', 'function', 'or: [number: 0xFFFFFFFFFFFFFFFE]'),
    ].map((text, i) => [`${i}.yml`, text]),
  );
  expect(unsupported).toEqual(['builds on it', 'has a new feature', 'has an unknown class']);
  expect(rules.map(({ name }) => name)).toEqual(['is fine']);
});

it('looks a pattern up for just those texts that it matches', () => {
  const piece = fc.constantFrom(
    'abcd',
    'Dc',
    'a?',
    'b*',
    'c+',
    '.',
    '.*',
    '\\.',
    '\\d',
    '[ab]',
    '(ab|cd)',
    '(abcd)?',
    'd{0,2}',
    '|',
  );
  const text = fc
    .array(fc.constantFrom('abcd', 'dc', 'Dc', 'a', 'b', 'c', '.', '1'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 5 }), text, (pieces, searched) => {
      const pattern = pieces.join('');
      const index = new FeatureIndex([
        { kind: 'pattern', value: `/${pattern}/i`, literals: literalsOf(pattern) },
      ]);
      return index.inText(searched).length > 0 === new RegExp(pattern, 'i').test(searched);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
