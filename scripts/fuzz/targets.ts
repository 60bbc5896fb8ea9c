// The parsers that are fuzzed, and the fixtures that each starts from.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { encode as encodeJpeg } from 'jpeg-js';
import { localModels } from '../../src/cli/local-models.ts';
import { buildChecks } from '../../src/scan/checks.ts';
import { scanBytes } from '../../src/testing/scan-bytes.ts';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { decodeText } from '../../src/bytes/text.ts';
import { compareChecksum } from '../../src/checks/checksum/checksum.ts';
import { gatherEvidence } from '../../src/formats/pe/evidence/gather.ts';
import { reportHtml } from '../../src/report/html.ts';
import { csvRow } from '../../src/report/summary.ts';
import { reportText } from '../../src/report/text.ts';
import { parseLayout, parsePe } from '../../src/formats/pe/parse.ts';
import { examineScope } from '../../src/formats/pe/stubs/scope.ts';
import { loadRoots } from '../../src/authenticode/roots.ts';
import signed from '../../src/authenticode/signed.reference.json';
import { ascii, buildPe, concat, words } from '../../src/samples/writer/build-pe.ts';
import { buildResources, buildVersion } from '../../src/samples/writer/build-resources.ts';
import { TableBuilder } from '../../src/samples/writer/build-tables.ts';
import { checkSignature } from '../../src/testing/check-signature.ts';
import { readImport } from '../../src/checks/library/import.ts';
import { LIBRARY_FIXTURES } from '../../src/testing/libraries.ts';
import { sampleBytes } from '../../src/testing/sample-bytes.ts';
import { CodeReader, type CodeTools } from '../../src/code/reader.ts';
import { COMPILED, compiledFixture } from '../../src/testing/compiled.ts';
import { toolsWithRules } from '../../training/capa/testing.ts';
import { readGreyJpeg } from '../../src/lab/datasets/jpeg.ts';
import { readHexDump } from '../../src/lab/datasets/hex-dump.ts';
import { decodeModelFile } from '../../src/lab/model-file.ts';
import { decideFamily, scoreMethods } from '../../src/models/family/combine.ts';
import { readFamilyModel } from '../../src/models/family/stored.ts';
import { VIEWS } from '../../src/models/family/views.ts';
import { NETWORKS } from '../../src/ml/networks/network.ts';
import { loadOpinion } from '../../src/models/opinion/opinion.ts';
import type { ModelFiles } from '../../src/ml/store.ts';
import { FORMAT_TARGETS } from './format-targets.ts';
import { MUTATIONS, type Fixture } from './mutate.ts';

export interface Target {
  fixtures: Fixture[];
  mutations: (typeof MUTATIONS)['binary'];
  /** How many cases `npm run bench -- fuzz` runs. Slower readers get fewer. */
  cases: number;
  /** A reader that refused more of the mutants would seldom reach the code that is being tested. */
  mostRefused: number;
  /** May reject only with an error that has a message for the user. */
  read(bytes: Uint8Array, name?: string): unknown;
}

const RESOURCES_RVA = 0x2000;
const CHECKSUM_LIST = `| a.exe | ${'a'.repeat(64)} |\nSHA1 (b.exe) = ${'1b'.repeat(20)}\n`;
const GREY_PIXELS = Uint8Array.from(
  [...sampleBytes(16 * 16)].flatMap((grey) => [grey, grey, grey, 255]),
);
const HEX_DUMP =
  '00401000 56 8D 44 24 08 50 8B F1 E8 1C 1B 00 00 C7 06 08\r\n00401010 ?? ?? 42 00 8B C6\r\n';

/** A small program with something in every directory that is read. */
function programWithEverything(wide: boolean): Fixture {
  const tables = new TableBuilder(wide);
  const libraries = [{ dll: 'ws2_32.dll', functions: ['connect', 115] }];
  const codeView = concat(ascii('RSDS'), new Uint8Array(20), ascii('a.pdb\0'));
  const resources = buildResources(RESOURCES_RVA, [
    { type: 16, name: 1, data: buildVersion([1, 0, 0, 0], { ProductName: 'a' }) },
    { type: 24, name: 1, data: ascii('<requestedExecutionLevel level="asInvoker"/>') },
  ]);
  const directories: Record<number, [number, number]> = {
    0: tables.exports(['Run'], { unnamed: 1 }),
    1: tables.imports(libraries),
    2: [RESOURCES_RVA, resources.length],
    6: [tables.add(words(4, [0, 0, 0, 2, codeView.length, tables.add(codeView), 0])), 28],
    9: [tables.add(words(wide ? 8 : 4, [0, 0, 0, 0x40_1000, 0, 0])), 40],
    10: [tables.add(words(4, [0x94])), 0x94],
    13: tables.delayImports(libraries),
    14: [tables.add(words(4, [72, 0, 0x1000, 64, 1])), 72],
  };
  const sections = [
    { name: 'UPX1', data: tables.data },
    { name: '.rsrc', data: resources },
  ];
  const trailer = concat(words(4, [0, 0xdead_beef]), ascii('NullsoftInst'), words(4, [8, 28]));
  return { bytes: buildPe({ wide, sections, directories, trailer }) };
}

function storedModel(name: string): Fixture {
  const bytes = new Uint8Array(readFileSync(`e2e/stored/${name}-v1.bytelens-model`));
  // The weights lie behind a hash, so only the two lines before them are worth editing.
  return { bytes, to: bytes.indexOf(0x0a, bytes.indexOf(0x0a) + 1) + 9 };
}

const roots = loadRoots([
  { name: 'Test', certificate: signed.root, purposes: { codeSigning: {}, timeStamping: {} } },
]);

const models = buildChecks(await localModels());

/** Scores made-up features, so that a model is used as well as read, with no network to run. */
async function tryFamilyModel(files: ModelFiles): Promise<void> {
  const { learned, recipe } = await readFamilyModel(files);
  const pooled = VIEWS.map(({ network }) =>
    NETWORKS[network].channels.map((width) => new Float32Array(width).fill(1)),
  );
  const texture = { coarseness: 1, contrast: 1, directionality: 1 };
  const scores = scoreMethods(learned, recipe, { pooled, texture, traits: new Float32Array() });
  if (!decideFamily(scores, recipe).probabilities.every(Number.isFinite))
    throw new Error('A score is not a number.');
}

let codeTools: CodeTools | undefined;

export const TARGETS: Record<string, Target> = {
  ...FORMAT_TARGETS,
  program: {
    cases: 300_000,
    mostRefused: 0.3,
    fixtures: [false, true].map(programWithEverything),
    mutations: MUTATIONS.binary,
    async read(bytes) {
      const source = memorySource(bytes);
      const layout = await parseLayout(source);
      if (!layout) return;
      await examineScope(source, layout);
      await gatherEvidence(source, await parsePe(source, layout));
    },
  },
  /** All that `bytelens scan --no-family` does, and every export of it. */
  report: {
    cases: 6000,
    mostRefused: 0,
    fixtures: [false, true].map(programWithEverything),
    mutations: MUTATIONS.binary,
    async read(bytes) {
      for (const report of await scanBytes('a.exe', bytes, { checks: models })) {
        // The scan turns a fault into a message, which here would hide it.
        const fault = report.gaps.find(
          ({ code }) => code === 'no-detector' || code === 'unreadable',
        );
        if (fault || Number.isNaN(report.verdict.score)) throw new Error(fault?.message);
        for (const render of [reportText, reportHtml, csvRow]) render(report);
      }
    },
  },
  signature: {
    cases: 30_000,
    mostRefused: 0.3,
    fixtures: Object.values(signed.files).map(({ deflated }) => ({
      bytes: new Uint8Array(inflateSync(Buffer.from(deflated, 'base64'))),
      from: buildPe().length,
    })),
    mutations: MUTATIONS.binary,
    read: (bytes) => checkSignature(bytes, { roots }),
  },
  checksums: {
    cases: 40_000,
    mostRefused: 0,
    fixtures: [{ bytes: ascii(CHECKSUM_LIST) }],
    mutations: MUTATIONS.text,
    read: (bytes) =>
      compareChecksum(decodeText(bytes), {
        name: 'a.exe',
        md5: '',
        sha1: '',
        sha256: 'a'.repeat(64),
      }),
  },
  library: {
    cases: 20_000,
    mostRefused: 0.8,
    fixtures: Object.values(LIBRARY_FIXTURES).map((build) => ({ bytes: build() })),
    mutations: MUTATIONS.text,
    read: (bytes) => readImport(memorySource(bytes), { label: 'Fuzzed', mark: 'good' }),
  },
  'machine-code': {
    cases: 10_000,
    mostRefused: 0.5,
    fixtures: COMPILED.map((name) => ({ bytes: compiledFixture(name) })),
    mutations: MUTATIONS.binary,
    async read(bytes) {
      const reader = new CodeReader((codeTools ??= toolsWithRules()));
      const { capabilities } = await reader.read(memorySource(bytes));
      for (const { rule, functions } of capabilities)
        for (const { address } of functions) reader.list(address, { rule });
      reader.free();
    },
  },
  jpeg: {
    cases: 10_000,
    mostRefused: 0.8,
    fixtures: [
      { bytes: new Uint8Array(encodeJpeg({ width: 16, height: 16, data: GREY_PIXELS }).data) },
    ],
    mutations: MUTATIONS.binary,
    read: readGreyJpeg,
  },
  'hex-dump': {
    cases: 400_000,
    mostRefused: 0.8,
    fixtures: [{ bytes: ascii(HEX_DUMP) }],
    mutations: MUTATIONS.text,
    read: readHexDump,
  },
  'model-file': {
    cases: 30_000,
    mostRefused: 0.8,
    fixtures: ['opinion', 'family'].map(storedModel),
    mutations: MUTATIONS.text,
    async read(bytes) {
      const { kind, files } = await decodeModelFile(memorySource(bytes));
      const read = async (path: string): Promise<Uint8Array> => files[path];
      if (kind === 'family') return tryFamilyModel(read);
      const model = await loadOpinion(read);
      await model.selfCheck().finally(() => model.dispose());
    },
  },
};
