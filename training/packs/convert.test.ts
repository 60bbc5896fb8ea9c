import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RuleSet, startYara } from '../../src/checks/rules/engine.ts';
import { PackSet } from '../../src/checks/rules/packs/pack-set.ts';
import { Screen } from '../../src/checks/rules/packs/screen.ts';
import { buildPe } from '../../src/samples/writer/build-pe.ts';
import { TableBuilder } from '../../src/samples/writer/build-tables.ts';
import { ordinaryProgram } from '../../src/samples/programs.ts';
import { scanBytes } from '../../src/testing/scan-bytes.ts';
import { convertRules } from './convert.ts';
import { sekoiaFacts } from './facts.ts';

startYara(readFileSync('node_modules/@virustotal/yara-x/pkg/yara_x_js_bg.wasm'));

const latin1 = (text) => Buffer.from(text, 'latin1');
const wide = (text) => Buffer.from(text, 'utf16le').toString('latin1');
const names = (matches) => matches.map(({ rule }) => rule).sort();

/** Each string, with bytes that it matches. */
const STRINGS = [
  ['"plain and long enough"', 'plain and long enough'],
  ['"ab"', 'ab'],
  ['"q"', 'q'],
  [String.raw`"a\"b\\c\x01\n// é"`, 'a"b\\c\x01\n// \xc3\xa9'],
  ['"Either Case" nocase', 'eITHER cASE'],
  ['"only wide" wide fullword', ` \0${wide('only wide')} \0`],
  ['"both ways" ascii wide', 'both ways', wide('both ways')],
  ['"masked" xor(1-9)', 'nbphfg'],
  ['"in base 64" base64', ...['', 'x', 'xy'].map((lead) => btoa(`${lead}in base 64!`))],
  ['"wider still" wide base64wide', wide(btoa(`x${wide('wider still')}`))],
  [
    '{ 01 02 03 ?? 05 /* } */ 06 07 08 09 [1-3] 0A 0b }',
    '\x01\x02\x03.\x05\x06\x07\x08\x09..\x0a\x0b',
  ],
  ['{ 11 12 ( 13 14 15 16 | 17 ) 1? ~00 18 }', '\x11\x12\x17\x1f!\x18'],
  [
    String.raw`/first(ly)? then?[0-9|]{2}\/\x41+ end/i`,
    'FIRST the12/AA end',
    'firstly then|1/A end',
  ],
  ['/one choice|another/', 'another'],
  [String.raw`/\bword\d\.exe\s*x/ wide`, wide(' word1.exex')],
  ['/_[A-Z][a-z]{2}x{2}/ wide nocase', wide('_aBcXx')],
  ['{ 21 [2] ?4 2? }', '!..\x14 '],
];

function packOf(sources) {
  const files = sources.map((text, i) => [`${i}.yar`, text]);
  const published = { id: 'test', title: 'Test', content: /yar/, factsOf: sekoiaFacts };
  return convertRules(published, files, new Set());
}

const passes = async (source, bytes) =>
  (await new Screen(packOf([source]).rules).pass(bytes)).length > 0;

it.each(STRINGS)(
  'lets %s through where YARA-X finds it, and only there',
  async (string, ...samples) => {
    const source = `rule r { strings: $a = ${string} condition: $a }`;
    const rules = new RuleSet([{ name: '', text: source }]);
    for (const sample of samples) {
      expect(rules.match(latin1(sample), '')).toHaveLength(1);
      expect(await passes(source, latin1(sample))).toBe(true);
    }
    const hasNoSegment = string === '/one choice|another/';
    expect(await passes(source, latin1('Nothing of the kind.'))).toBe(hasNoSegment);
  },
);

it('gives the same matches as running every rule', async () => {
  const terms = fc.constantFrom(
    ...[
      '$a1',
      '$a2',
      '$b',
      '$b at 2',
      '$a1 in (0..40)',
      '#b > 0',
      '#b == 0',
      '#a1 >= 0',
      '@a1 < @b',
      '$a1 in (@b..@b + 99)',
      '#a1 + #b > 1',
    ],
    ...['any of them', '2 of them', 'all of ($a*)', 'none of ($a*)', '1 of ($a1, $b)', '0 of ($b)'],
    ...['for any of ($a*) : ($ or true)', 'with x = #b : (x == 0)', '50% of them'],
    ...[
      'uint16(0) == 0x5a4d',
      'uint32be(0) == 0x4d5a9000',
      'uint16(0) != 0x5a4d',
      'filesize < 60',
      'filesize <= 2KB',
    ],
    ...[
      'pe.number_of_sections < 9',
      'pe.imports("a.dll", "b") == 0',
      'pe.exports("c")',
      'pe.is_dll()',
    ],
    'for all i in (0..pe.number_of_exports - 1) : (pe.export_details[i].name contains "absent")',
    'for any i in (0..pe.number_of_sections - 1) : (i == 0 or $b)',
  );
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      terms,
      fc
        .tuple(tie('condition'), fc.constantFrom(' and ', ' or '), tie('condition'))
        .map((p) => p.join('')),
      tie('condition').map((inner) => `(${inner})`),
      tie('condition').map((inner) => `not ${inner}`),
    ),
  }));
  const string = fc.constantFrom(...STRINGS).map(([text]) => text);
  const sources = fc
    .sample(fc.tuple(condition, string, string, string), { seed: 1, numRuns: 80 })
    .map(
      ([test, a1, a2, b], i) =>
        `import "pe" rule r${i} { strings: $a1 = ${a1} $a2 = ${a2} $b = ${b} condition: (${test}) and #a1 + #a2 + #b >= 0 }`,
    );
  const [all, screened] = [
    new RuleSet(sources.map((text) => ({ name: '', text }))),
    new PackSet([packOf(sources)]),
  ];
  expect(all.compiled).toEqual({ ruleCount: sources.length, errors: [] });
  const starts = fc.constantFrom('', 'MZ', Buffer.from(buildPe()).toString('latin1'));
  const pieces = fc.shuffledSubarray(STRINGS.flatMap(([, ...samples]) => samples));
  for (const [start, rest] of fc.sample(fc.tuple(starts, pieces), { seed: 1, numRuns: 10 })) {
    const bytes = latin1(start + rest.join(''));
    expect(names(await screened.match(bytes, ''))).toEqual(names(all.match(bytes, '')));
  }
});

it('runs no rule whose n-grams are there only apart', async () => {
  const source = 'rule r { strings: $a = { 01 02 03 04 ?? 06 07 08 09 } condition: $a }';
  const [first, second] = ['\x01\x02\x03\x04', '\x06\x07\x08\x09'];
  expect(await passes(source, latin1(`${first}..${second}`))).toBe(false);
  // At every place around the edge between two of the kernels' blocks.
  for (let at = 65_520; at < 65_540; at++) {
    expect(await passes(source, latin1(`${'.'.repeat(at)}${first}.${second}`))).toBe(true);
  }
});

it('answers the tests on hashes and the header as YARA-X does', async () => {
  const bytes = Buffer.from(ordinaryProgram());
  bytes.writeUInt32LE(1234, bytes.readUInt32LE(60) + 8);
  const [{ pe, evidence }] = await scanBytes('a.exe', bytes);
  const digest = (name, offset, size) =>
    createHash(name)
      .update(bytes.subarray(offset, offset + size))
      .digest('hex');
  const [section, resource] = [pe.sections[1], evidence.resources[1]];
  const tests = [
    [1234, 1235, (stamp) => `pe.timestamp == ${stamp}`],
    [pe.imphash, '0', (hash) => `pe.imphash() == "${hash}"`],
    [
      digest('md5', section.offset, section.rawSize),
      '0',
      (hash) => `for any i in (0..pe.number_of_sections-1) : (
      hash.md5(pe.sections[i].raw_data_offset, pe.sections[i].raw_data_size) == "${hash}")`,
    ],
    [
      digest('sha256', resource.offset, resource.size),
      '0',
      (hash) => `for any i in (0..pe.number_of_resources-1) : (
      hash.sha256(pe.resources[i].offset, pe.resources[i].length) == "${hash}")`,
    ],
  ];
  for (const [right, wrong, test] of tests) {
    const rule = (value) => `import "pe" import "hash" rule r { condition: ${test(value)} }`;
    expect(await new PackSet([packOf([rule(right)])]).match(bytes, '')).toHaveLength(1);
    expect(await passes(rule(wrong), bytes)).toBe(false);
    // Our parser and YARA-X's may differ on a damaged program.
    expect(await passes(rule(wrong), bytes.subarray(0, 200))).toBe(true);
  }
});

it('shows the exports to every rule that asks for them, and leaves the bytes as they were', async () => {
  const program = (exported) => {
    const tables = new TableBuilder();
    const directories = { 0: tables.exports(exported) };
    return buildPe({ sections: [{ name: '.idata', data: tables.data }], directories });
  };
  const sources = Object.entries({
    named: 'pe.exports("START")',
    counted: 'pe.number_of_exports == 2',
    each: 'for all i in (0..pe.number_of_exports - 1) : (pe.export_details[i].name contains "Sta")',
    section: 'for any i in (0..pe.number_of_sections - 1) : (pe.sections[i].name == ".idata")',
    standing: 'pe.number_of_sections == 1',
  }).map(([name, test]) => `import "pe" import "math" rule ${name} { condition: ${test} }`);
  const packs = new PackSet([packOf(sources)]);
  const bytes = program(['Start', 'Stay']);
  expect(names(await packs.match(bytes, ''))).toEqual([
    'counted',
    'each',
    'named',
    'section',
    'standing',
  ]);
  expect(bytes).toEqual(program(['Start', 'Stay']));
  const all = new RuleSet(sources.map((text) => ({ name: '', text })));
  for (const other of [program([]), buildPe(), latin1('MZ')]) {
    expect(names(await packs.match(other, ''))).toEqual(names(all.match(other, '')));
  }
});
