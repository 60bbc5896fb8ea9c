import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { OVERRIDES, POLICY, WEIGHTS } from './policy.ts';
import { SENTENCES } from './wording/tables.ts';

/** The cells of the table under that heading of the manual, where they hold code. */
function manualTable(heading) {
  const section = readFileSync('docs/verdict.md', 'utf8').split(`## ${heading}\n`)[1];
  const rows = section.split('\n## ')[0].match(/^\| `.*/gm);
  return rows.map((row) => [...row.matchAll(/(?<=\| )`([\w-]+)`/g)].map(([, code]) => code));
}

it('has the weights and levels that the manual gives, in the same order', () => {
  const counted = Object.entries(WEIGHTS).filter(([, { level }]) => level);
  expect(manualTable('Levels')).toEqual(counted.map(([weight, { level }]) => [weight, level]));
});

it('has the overrides that the manual gives', () => {
  expect(manualTable('Overrides').flat()).toEqual(Object.keys(OVERRIDES));
});

it('has one rule without a condition for every code, after its other rules', () => {
  const lastRules = new Map(POLICY.map((rule) => [rule.code, rule]));
  expect([...lastRules.keys()].sort()).toEqual(Object.keys(SENTENCES).sort());
  expect(POLICY.filter(({ when }) => !when)).toEqual(
    POLICY.filter((rule) => lastRules.get(rule.code) === rule),
  );
});
