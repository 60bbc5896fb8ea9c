import { analyze } from '../../src/core/analyze.ts';
import { memorySource } from '../../src/core/byte-source.ts';
import { buildPe, concat, FIRST_SECTION_RVA, words } from '../../src/core/writer/build-pe.ts';
import { resourceDirectory } from '../../src/core/writer/build-resources.ts';
import { TableBuilder } from '../../src/core/writer/build-tables.ts';
import { localModels } from '../../src/cli/local-models.ts';
import { milliseconds } from './measure.ts';

const SUBDIRECTORY = 0x8000_0000;
const MOST = 0xffff_ffff;

function withData(data: Uint8Array, directories: Record<number, [number, number]>): Uint8Array {
  return buildPe({ sections: [{ name: '.data', data }], directories });
}

function endlessImports(): Uint8Array {
  const tables = new TableBuilder();
  const [first] = tables.imports([
    { dll: 'a.dll', functions: new Array(20_000).fill('A'.repeat(60)) },
  ]);
  const descriptor = tables.data.slice(first - FIRST_SECTION_RVA).subarray(0, 20);
  const all = tables.add(concat(...new Array<Uint8Array>(20_000).fill(descriptor)));
  return withData(tables.data, { 1: [all, MOST], 13: [all, MOST] });
}

function overlappingSections(): Uint8Array {
  const header = (i: number): Uint8Array =>
    words(4, [0x2e, 0, 0x1000, 0x1000 * i, 0x20_0000 + i, 0x200 * i, 0, 0, 0, 0xe000_0020]);
  const table = concat(
    ...Array.from({ length: 16 }, (_, i) =>
      concat(...Array.from({ length: 4096 }, (_, j) => header(i + j))),
    ),
  );
  const bytes = buildPe({ sections: [], fields: { NumberOfSections: 65_535 }, trailer: table });
  bytes.set(table, 0x80 + 24 + 224);
  return bytes;
}

const FILES: Record<string, () => Uint8Array> = {
  '65,535 overlapping sections': overlappingSections,
  'cyclic resources': () =>
    withData(resourceDirectory(new Array(5000).fill([3, SUBDIRECTORY])), {
      2: [FIRST_SECTION_RVA, MOST],
    }),
  '400 million imports': endlessImports,
  '4 GB of headers': () =>
    buildPe({
      fields: {
        SizeOfHeaders: MOST,
        SizeOfOptionalHeader: 0xffff,
        PointerToSymbolTable: 1,
        NumberOfSymbols: MOST,
      },
      directories: Object.fromEntries(
        Array.from({ length: 16 }, (_, index) => [index, [0x200, MOST]]),
      ),
    }),
};

/** The time to a whole report, without families, on files that make outrageous claims. */
export async function hostileFiles(): Promise<void> {
  const models = await localModels(false);
  const report = async (bytes: Uint8Array): Promise<void> => {
    for await (const step of analyze('a.exe', memorySource(bytes), models))
      JSON.stringify(step.report);
  };
  await report(buildPe());
  for (const [name, build] of Object.entries(FILES)) {
    const bytes = build();
    console.log(`${name}: ${(await milliseconds(() => report(bytes))).toFixed(0)} ms`);
  }
}
