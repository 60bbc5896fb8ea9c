import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { blobEntry } from '../../bytes/entry.ts';
import { ascii, buildPe } from '../../samples/writer/build-pe.ts';
import { buildZip } from '../../testing/build-zip.ts';
import { RuleSet, startYara } from './engine.ts';
import { holdRules, readRuleFile, readRuleFolder } from './files.ts';
import { MAX_ERROR_LENGTH, MAX_ERRORS_PER_FILE, MAX_RULES_BYTES } from './limits.ts';
import { RuleRunner } from './runner.ts';

startYara(readFileSync('node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm'));

const compile = (...texts) => new RuleSet(texts.map((text, i) => ({ name: `${i}.yar`, text })));
const matching = (set, bytes, name = '') => set.match(bytes, name).map(({ rule }) => rule);
const entry = (path, content) => blobEntry({ path, file: new Blob([content]) });
const RULE = 'rule any_file { condition: true }';

describe('matches', () => {
  it('come with their offsets, and no private rule', () => {
    const set = compile(`import "pe"
      private rule program { condition: pe.is_pe }
      rule start : demo { meta: description = "MZ" strings: $mz = "MZ" condition: program and $mz }`);
    expect(set.match(buildPe(), 'a.exe')).toEqual([
      {
        rule: 'start',
        file: '0.yar',
        tags: ['demo'],
        description: 'MZ',
        hits: [{ pattern: '$mz', offset: 0, size: 2 }],
      },
    ]);
    expect(matching(set, ascii('MZ alone'))).toEqual([]);
  });

  // YARA-X 1.20.0 gives both rules the first one's limits on the header and the size.
  it.each([
    ['uint16(0) == 0x457f', 'uint16(0) == 0x5a4d', ['second']],
    ['uint16(0) == 0x5a4d', 'uint16(0) == 0x457f', ['first']],
    ['filesize < 10', 'true', ['second']],
    ['true', 'filesize < 10', ['first']],
  ])('are right when rules for %s and %s share a string', (first, second, expected) => {
    const rule = (name, test) =>
      `rule ${name} { strings: $a = "shared" condition: ${test} and $a }`;
    const set = compile(rule('first', first) + rule('second', second));
    expect(matching(set, ascii('MZ and the shared string'))).toEqual(expected);
  });

  it('can depend on the name, anew for each file', () => {
    const set = compile(`rule named { condition: filename == "a.b.EXE" and extension == ".exe" }
      rule placed { condition: filepath contains "Temp" and owner == "" }
      rule typed { condition: filetype == "EXE" }`);
    expect(matching(set, ascii('MZ'), 'C:\\Temp\\a.b.EXE')).toEqual(['named', 'placed', 'typed']);
    expect(matching(set, ascii('text'), 'x.zip/a.b.EXE')).toEqual(['named']);
    expect(matching(set, ascii('text'), 'a.b.EXE/other')).toEqual([]);
  });

  it('list a rare string beside a common one, and count what is not listed', () => {
    const set = compile('rule r { strings: $common = "ab" $rare = "rare" condition: all of them }');
    const [{ hits, unlistedHits }] = set.match(ascii(`${'ab'.repeat(100)}rare`), '');
    expect(hits.at(-1)).toEqual({ pattern: '$rare', offset: 200, size: 4 });
    expect([hits.length, unlistedHits]).toEqual([20, 81]);
  });
});

describe('errors', () => {
  it('name the file and the line, and cost only that file', () => {
    const set = compile(RULE, 'rule a {\n condition: $x }\nrule b { condition:\n\n foo }', RULE);
    expect(set.compiled).toEqual({
      ruleCount: 2,
      errors: [
        { file: '1.yar', line: 2, message: expect.stringContaining('unknown pattern `$x`') },
        { file: '1.yar', line: 5, message: expect.stringContaining('unknown identifier `foo`') },
      ],
    });
    expect(set.match(ascii('a'), '').map(({ file }) => file)).toEqual(['0.yar', '2.yar']);
  });

  it('are few and short, whatever the file', () => {
    const rule = (i) => `rule r${i} { condition: ${'x'.repeat(5000)} }\n`;
    const { errors } = compile(Array.from({ length: 50 }, (_, i) => rule(i)).join('')).compiled;
    expect(errors).toHaveLength(MAX_ERRORS_PER_FILE);
    for (const { message } of errors) expect(message).toHaveLength(MAX_ERROR_LENGTH + 1);
  });

  it('say what to do about an include', () => {
    expect(compile('include "other.yar"').compiled.errors[0].message).toMatch(
      /not supported. Load/,
    );
  });

  it('name the encoding of a string that is not UTF-8, but let a comment or an author pass', async () => {
    const latin1 = async (text) =>
      new RuleSet(await readRuleFile(entry('a.yar', Buffer.from(text, 'latin1')))).compiled;
    expect((await latin1('rule a {\n strings: $a = "café" condition: $a }')).errors).toEqual([
      { file: 'a.yar', line: 2, message: expect.stringContaining('Latin-1') },
    ]);
    expect(await latin1('// é\nrule a { meta: author = "é" condition: true }')).toEqual({
      ruleCount: 1,
      errors: [],
    });
  });

  it('do not count a comment as a rule', () => {
    expect(compile('', '/* rule a { condition: true } */').compiled.ruleCount).toBe(0);
  });
});

describe('rules files', () => {
  it('may be UTF-16', async () => {
    const [{ text }] = await readRuleFile(entry('a.txt', Buffer.from(`\ufeff${RULE}`, 'utf16le')));
    expect(text).toBe(RULE);
  });

  it('are limited in bytes, not characters', async () => {
    const text = `// é${' '.repeat(MAX_RULES_BYTES - 5)}`;
    expect((await readRuleFile(entry('a.yar', text)))[0].text).toHaveLength(text.length);
    await expect(readRuleFile(entry('a.yar', `${text} `))).rejects.toThrow('over 8.0 MiB');
  });

  it('are picked from a folder or a zip by their names', async () => {
    const names = ['a.yar', 'sub/b.RULES', 'README.md', '__MACOSX/._a.yar'];
    const zip = await buildZip(Object.fromEntries(names.map((name) => [name, ascii(RULE)])));
    const expected = ['a.yar', 'sub/b.RULES'].map((name) => ({ name, text: RULE }));
    expect(await readRuleFolder(names.map((name) => entry(name, RULE)))).toEqual(expected);
    expect(await readRuleFile(entry('all.zip', zip))).toEqual(expected);
    await expect(readRuleFolder([entry('README.md', RULE)])).rejects.toThrow('No .yar');
  });

  it('are told from files to analyse', async () => {
    const zipOf = async (name) => entry('a.zip', await buildZip({ [name]: ascii(RULE) }));
    const rules = [entry('good.rules', ''), entry('mine.txt', RULE), await zipOf('a.yar')];
    const others = [entry('a.exe', buildPe()), entry('a.txt', 'Hello'), await zipOf('a.exe')];
    for (const one of rules) expect(await holdRules([one])).toBe(true);
    for (const one of others) expect(await holdRules([one])).toBe(false);
  });
});

it('ends a worker that runs past the limit, and uses a new one for the next file', async () => {
  let ended = 0;
  const startWorker = () => ({
    compile: async () => ({}),
    match: (content) => (content === 'slow' ? new Promise(() => {}) : Promise.resolve([])),
    end: () => ended++,
  });
  const runner = new RuleRunner(startWorker, 0.01);
  const [slow, next] = await Promise.allSettled([runner.match('slow'), runner.match('quick')]);
  expect(slow.reason.message).toMatch(/stopped after/);
  expect([next.value, ended]).toEqual([[], 1]);
});

it.each([
  [1, { value: [] }],
  [2, { reason: { message: expect.stringMatching(/^The rule engine stopped unexpectedly/) } }],
])('tries a file once more on a new worker, when %i of them crash', async (crashes, outcome) => {
  let started = 0;
  const startWorker = () => {
    const isDoomed = started++ < crashes;
    const match = async () => (isDoomed ? Promise.reject(new Error('unreachable')) : []);
    return { compile: async () => ({}), match, end() {} };
  };
  const runner = new RuleRunner(startWorker);
  expect(await Promise.allSettled([runner.match('a')])).toMatchObject([outcome]);
  expect(started).toBe(2);
});

it('makes no new WebAssembly memory for a scan, and carries no match over to the next', () => {
  const many = Array.from({ length: 3000 }, (_, i) => `rule r${i} { condition: filesize == ${i} }`);
  const [large, small] = [many.join('\n'), 'rule a { condition: filename == "a" }'].map((text) =>
    compile(text),
  );
  const memories = new Set();
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, [module, imports]) {
      const all = Object.values(imports).flatMap(Object.values);
      memories.add(all.find((one) => one instanceof WebAssembly.Memory));
      return new Instance(module, imports);
    },
  });
  try {
    for (const size of [2999, 5, 1234]) {
      expect(matching(large, new Uint8Array(size))).toEqual([`r${size}`]);
      expect([matching(small, ascii('x'), 'a'), matching(small, ascii('x'), 'b')]).toEqual([
        ['a'],
        [],
      ]);
    }
  } finally {
    WebAssembly.Instance = Instance;
  }
  expect([...memories]).toEqual([expect.any(WebAssembly.Memory)]);
});

it('leaves no timer and starts no worker once it has ended', async () => {
  vi.useFakeTimers();
  const startWorker = vi.fn(() => ({ compile: () => new Promise(() => {}), end() {} }));
  const runner = new RuleRunner(startWorker);
  const calls = Promise.allSettled([runner.compile(), runner.match('waiting')]);
  await vi.advanceTimersByTimeAsync(1);
  runner.end();
  expect((await calls).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect([vi.getTimerCount(), startWorker.mock.calls.length]).toEqual([0, 1]);
  vi.useRealTimers();
});
