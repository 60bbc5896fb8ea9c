// What a program's own tables say about its code: where functions start, and what they are called.
import type { ByteSource } from '../../bytes/byte-source.ts';
import { damageOnly } from '../../bytes/damage.ts';
import { Reader, textUpToZero } from '../../bytes/reader.ts';
import { readBuildInfo } from '../../formats/go/build-info.ts';
import { readFunctionEntries } from '../../formats/go/functions.ts';
import { goPlacesOf } from '../../formats/pe/evidence/code.ts';
import { readCallbacks } from '../../formats/pe/evidence/tls.ts';
import { Image } from '../../formats/pe/image.ts';
import {
  DELAY_IMPORTS,
  PLAIN_IMPORTS,
  readImports,
  type Import,
} from '../../formats/pe/imports.ts';

import type { PeLayout } from '../../formats/pe/parse.ts';
import { asRulesNameIt } from '../file-features.ts';
import { MAX_FUNCTIONS } from '../limits.ts';
import type { Memory } from './memory.ts';

const MAX_NAME_BYTES = 256;

export interface CodeTables {
  /** By the address of the pointer that Windows fills in. */
  imports: Map<number, { dll: string; name: string }>;
  names: Map<number, string>;
  /** Functions surely start at these. The first is the entry point. */
  starts: number[];
  /** Some pointer in the program leads to each of these. */
  pointedTo: number[];
  /** Exports that another library provides, as `library.function`. */
  forwarded: string[];
  isGo: boolean;
  /** The path of a Go program's own module. */
  goModule?: string;
}

async function readImportSlots(
  image: Image,
  layout: PeLayout,
  pointerBytes: number,
): Promise<CodeTables['imports']> {
  const [imports, tables]: [Import[], number[]] = [[], []];
  for (const format of [PLAIN_IMPORTS, DELAY_IMPORTS])
    await readImports(image, layout, format, imports, tables).catch(damageOnly);
  return new Map(
    imports.flatMap(({ dll, functions }, library) =>
      functions.map((name, i) => [
        tables[library] + i * pointerBytes,
        { dll, name: asRulesNameIt(name) },
      ]),
    ),
  );
}

function addExports(tables: CodeTables, { directories }: PeLayout, memory: Memory): void {
  if (!directories.export) return;
  const { address, size } = directories.export;
  const [count, nameCount, addresses, names, indexes] = [20, 24, 28, 32, 36].map((field) =>
    memory.uint(address + field),
  );
  const textAt = (at: number): string =>
    textUpToZero(memory.bytes.subarray(at, at + MAX_NAME_BYTES));
  for (let i = 0; i < Math.min(count, MAX_FUNCTIONS); i++) {
    const start = memory.uint(addresses + 4 * i);
    if (start >= address && start < address + size) tables.forwarded.push(textAt(start));
    else if (start > 0) tables.starts.push(start);
  }
  for (let i = 0; i < Math.min(nameCount, MAX_FUNCTIONS); i++) {
    const start = memory.uint(addresses + 4 * memory.uint(indexes + 2 * i, 2));
    tables.names.set(start, textAt(memory.uint(names + 4 * i)));
  }
}

/** Where the program keeps pointers. Without relocations, any aligned word of its data may be one. */
function* pointerPlaces(layout: PeLayout, memory: Memory): Generator<number> {
  const { relocation } = layout.directories;
  if (!relocation) {
    for (let at = 0; at < memory.bytes.length; at += memory.pointerBytes)
      if (!memory.codeSectionAt(at)) yield at;
    return;
  }
  const end = Math.min(relocation.address + relocation.size, memory.bytes.length);
  for (let block = relocation.address, size; block < end; block += size) {
    if ((size = memory.uint(block + 4)) < 8) return;
    for (let at = block + 8; at < Math.min(block + size, end); at += 2)
      yield memory.uint(block) + (memory.uint(at, 2) & 0xfff);
  }
}

export async function readCodeTables(
  source: ByteSource,
  layout: PeLayout,
  memory: Memory,
): Promise<CodeTables> {
  const image = new Image(new Reader(source), layout.sections);
  const entry = layout.optional.AddressOfEntryPoint;
  const tables: CodeTables = {
    imports: await readImportSlots(image, layout, memory.pointerBytes),
    names: new Map([[entry, 'the entry point']]),
    starts: [entry, ...memory.unwindTable.starts],
    pointedTo: [],
    forwarded: [],
    isGo: false,
  };
  addExports(tables, layout, memory);
  const callbacks: number[] = [];
  await readCallbacks(image, layout, callbacks).catch(damageOnly);
  tables.starts.push(...callbacks);
  for (const place of pointerPlaces(layout, memory)) {
    const target = memory.pointerAt(place);
    if (target !== undefined && memory.codeSectionAt(target)) tables.pointedTo.push(target);
  }
  const codeStart = memory.base + (memory.code[0]?.virtualAddress ?? 0);
  const places = goPlacesOf(source, layout);
  for (const { address, name } of await readFunctionEntries(source, places, codeStart)) {
    tables.starts.push(address - memory.base);
    tables.names.set(address - memory.base, name);
    tables.isGo = true;
  }
  if (tables.isGo) tables.goModule = (await readBuildInfo(source, places))?.module?.path;
  return tables;
}
