// Builds small inert Inno Setup installers, with nothing compressed and no block checksums.
import { magic, viewOf } from '../bytes/bytes.ts';
import { KIB } from '../common/sizes.ts';
import { layoutOf, TABLE_ORDER, type Layout, type Shape } from '../formats/inno/layouts.ts';
import { ascii, concat, words } from '../samples/writer/build-pe.ts';
import { innoLoader, program, utf16 } from './stubs.ts';

export interface InnoSpec {
  /** As its data names it. An unknown one is laid out like the default. */
  version?: string;
  files?: Record<string, Uint8Array>;
  /** Without it, every file fails its check. */
  digest?(bytes: Uint8Array, algorithm: string): Uint8Array;
  /** What it downloads. */
  addresses?: string[];
  runs?: [program: string, parameters: string][];
  /** A compiler's own output, in place of all the above. */
  compiled?: { files: Uint8Array; setup: Uint8Array };
  /** By default, a look-alike of Inno Setup's own. */
  engine?: Uint8Array;
}

const DEFAULT_VERSION = '6.3.0';
const PIECE_BYTES = 4 * KIB;

const stockEngine = (): Uint8Array =>
  program({
    code: 512 * KIB,
    imports: { 'user32.dll': ['ExitWindowsEx'], 'mpr.dll': ['WNetOpenEnumW'] },
    text: ascii('Inno Setup Uninstall Log\0Inno Setup Setup Data\0/SECONDPHASE='),
  });

function block(bytes: Uint8Array, { blockSizeBytes }: Layout): Uint8Array {
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, i) =>
    concat(new Uint8Array(4), bytes.subarray(i * PIECE_BYTES, (i + 1) * PIECE_BYTES)),
  );
  const stored = concat(...pieces);
  return concat(
    new Uint8Array(4),
    words(blockSizeBytes, [stored.length]),
    new Uint8Array(1),
    stored,
  );
}

function record(
  [length, fixedBytes]: Shape,
  texts: string[],
  numbers: number[] = [],
  at = 0,
): Uint8Array {
  const strings = Array.from({ length }, (_, i) => utf16(texts[i] ?? ''));
  const fixed = new Uint8Array(fixedBytes);
  numbers.forEach((value, i) => viewOf(fixed).setInt32(at + 4 * i, value, true));
  return concat(...strings.flatMap((text) => [words(4, [text.length]), text]), fixed);
}

function compile(spec: InnoSpec, layout: Layout): NonNullable<InnoSpec['compiled']> {
  const { version = DEFAULT_VERSION, files = {}, addresses = [], runs = [] } = spec;
  const file = (texts: string[], location: number): Uint8Array =>
    record(layout.files, texts, [location], layout.locationAt);
  const rows: Partial<Record<string, Uint8Array[]>> = {
    files: [
      ...Object.keys(files).map((name, i) => file(['', `{app}\\${name}`], i)),
      ...addresses.map((address) => file([address, '{tmp}\\download.exe'], -1)),
    ],
    runs: runs.map((texts) => record(layout.runs, texts)),
  };
  let offset = 0;
  const locations = Object.values(files).map((bytes) => {
    const { length } = bytes;
    const location = new Uint8Array(layout.locationBytes);
    const start = words(layout.chunkOffsetBytes, [(offset += 4 + length) - 4 - length]);
    location.set(
      concat(
        start,
        words(8, [0, length, length]),
        spec.digest?.(bytes, layout.digest) ?? words(1, []),
      ),
      8,
    );
    return location;
  });
  const tables = TABLE_ORDER.filter((table) => layout[table]);
  const counts = tables.map((table) => rows[table]?.length ?? 0);
  counts.splice(tables.indexOf('files') + 1, 0, locations.length);
  const header = record(layout.header, ['Example'], counts);
  return {
    files: concat(...Object.values(files).flatMap((bytes) => [magic('zlb\x1a'), bytes])),
    setup: concat(
      ascii(`Inno Setup Setup Data (${version}) (u)`.padEnd(64, '\0')),
      new Uint8Array(layout.passwordAt === null ? 53 : 0),
      block(concat(header, ...tables.flatMap((table) => rows[table] ?? [])), layout),
      block(concat(...locations), layout),
    ),
  };
}

export function buildInno(spec: InnoSpec): Uint8Array {
  const layout = layoutOf(spec.version ?? '', true) ?? layoutOf(DEFAULT_VERSION, true)!;
  const { files, setup } = spec.compiled ?? compile(spec, layout);
  const engine = block(spec.engine ?? stockEngine(), layout);
  const filesAt = innoLoader(new Uint8Array(32)).length;
  const setupAt = filesAt + files.length;
  const engineAt = setupAt + setup.length;
  const table = words(4, [1, engineAt + engine.length, engineAt, 0, 0, setupAt, filesAt, 0]);
  return concat(innoLoader(table), files, setup, engine);
}
