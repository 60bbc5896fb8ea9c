import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { ruleEngine } from './engine.ts';
import { RuleRunner } from './runner.ts';

const wasm = readFileSync('node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm');

it('gives each compile error its line', () => {
  expect(
    ruleEngine.compile(wasm, 'rule a {\n condition: $x }\nrule b { condition:\n\n foo }'),
  ).toEqual([
    { line: 2, message: expect.stringContaining('unknown pattern `$x`') },
    { line: 5, message: expect.stringContaining('unknown identifier `foo`') },
  ]);
});

it('lists matches with their offsets, and no private rule', () => {
  const source = `import "pe"
    private rule program { condition: pe.is_pe }
    rule start : demo { meta: description = "MZ" strings: $mz = "MZ" condition: program and $mz }`;
  expect(ruleEngine.compile(wasm, source)).toEqual([]);
  expect(ruleEngine.match(buildPe())).toEqual([
    {
      rule: 'start',
      tags: ['demo'],
      description: 'MZ',
      hits: [{ pattern: '$mz', offset: 0, size: 2 }],
    },
  ]);
  expect(ruleEngine.match(ascii('MZ alone'))).toEqual([]);
});

it('ends a worker that runs past the limit, and uses a new one for the next file', async () => {
  let ended = 0;
  const startWorker = () => ({
    compile: async () => [],
    match: (content) => (content === 'slow' ? new Promise(() => {}) : Promise.resolve([])),
    end: () => ended++,
  });
  const runner = new RuleRunner('', startWorker, 0.01);
  const [slow, next] = await Promise.allSettled([runner.match('slow'), runner.match('quick')]);
  expect(slow.reason.message).toMatch(/stopped after/);
  expect([next.value, ended]).toEqual([[], 1]);
});
