// `npm run corpus`: collects the benign corpus and writes its table of headers.
import { readFile } from 'node:fs/promises';
import { writeWhole } from '../../src/cli/write-whole.ts';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { InputError } from '../../src/common/errors.ts';
import { headerVector } from '../../src/formats/pe/header-vector.ts';
import { parseLayout } from '../../src/formats/pe/parse.ts';
import { printable } from '../../src/common/printable.ts';
import { examineScope } from '../../src/formats/pe/stubs/scope.ts';
import { BUILDS } from './builds.ts';
import { collect, type Origin, type StoredProgram } from './collect.ts';
import { download } from './download.ts';
import { packageId, parsePackageList } from './package-list.ts';
import { CACHE, HEADER_TABLE, PACKAGE_LIST, VENDOR_RULES } from './paths.ts';
import { attribute, parseVendorRules } from './publishers.ts';
import { corpusFile, formatCorpusRows, type CorpusRow } from './rows.ts';
import { inferToolchain } from './toolchain.ts';
import { ToolFailure } from './tools.ts';

async function describe(origin: Origin, { sha256, path }: StoredProgram): Promise<CorpusRow> {
  const bytes = await readFile(corpusFile(sha256));
  const source = memorySource(bytes);
  const layout = await parseLayout(source);
  if (!layout) throw new InputError(`${corpusFile(sha256)} is damaged. Delete it and run again.`);
  const { stub, packer } = await examineScope(source, layout);
  return {
    sha256,
    publisher: origin.publisher,
    package: origin.id,
    path,
    size: bytes.length,
    toolchain: inferToolchain(bytes, layout),
    stub: stub?.id ?? '',
    packer: packer ?? '',
    ...headerVector(layout),
  };
}

async function listOrigins(): Promise<Origin[]> {
  const packages = parsePackageList(await readFile(PACKAGE_LIST, 'utf8')).map((entry) => ({
    id: packageId(entry),
    publisher: entry.publisher,
    fill: (folder: string) => download(entry, folder),
  }));
  return [...packages, ...BUILDS];
}

async function buildCorpus(): Promise<void> {
  const found: CorpusRow[] = [];
  const failed: string[] = [];
  for (const origin of await listOrigins()) {
    try {
      const programs = await collect(CACHE, origin.id, origin.fill);
      for (const program of programs) found.push(await describe(origin, program));
      console.log(`${origin.id}: ${programs.length} files`);
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      console.error(printable(`${origin.id}: ${error.message}`));
      failed.push(origin.id);
    }
  }
  if (failed.length > 0) {
    throw new InputError(
      `Could not get ${failed.join(', ')}, so the table is unchanged. Run again to retry those alone.`,
    );
  }
  const rows = attribute(found, parseVendorRules(await readFile(VENDOR_RULES, 'utf8')));
  await writeWhole(HEADER_TABLE, formatCorpusRows(rows));
  const publishers = new Set(rows.map(({ publisher }) => publisher));
  console.log(`Wrote ${rows.length} rows from ${publishers.size} publishers to ${HEADER_TABLE}.`);
}

await buildCorpus().catch((error: unknown) => {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
