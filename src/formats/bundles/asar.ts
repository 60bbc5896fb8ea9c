// Electron's asar archives: a JSON tree of names, and the files one after another.
import { group } from 'd3-array';
import { endOf, sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText, viewOf } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { decodeText } from '../../bytes/text.ts';
import { formatHex } from '../../common/format.ts';
import { MIB } from '../../common/sizes.ts';
import { childAt } from '../child.ts';
import type { Format, Part, Reading, InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { checkRows, readIndex } from './tables.ts';
import { joinModules, libraryFormat, libraryName } from './library.ts';
import { MAX_FOLDER_DEPTH } from './limits.ts';
import { childPath, CONTAINER, merged, shortened } from './stock.ts';

const PREFIX_BYTES = 16;
/** The innermost package that a path lies in. */
const PACKAGE = /^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+(?=\/)/s;
/** What packages mostly consist of. Any other file is a child of its own. */
const MODULE_EXTENSIONS =
  /^(|[cm]?[jt]sx?|json|map|md|markdown|txt|s?css|less|html|ya?ml|flow|svg|png|gif|jpg|woff2?|ttf|h|c|cc|cpp|gyp|sh|py|coffee)$/;

interface AsarFile extends ByteRange {
  path: string;
}

type Json = Partial<Record<string, unknown>>;
const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

function parseJson(bytes: Uint8Array): Json | null {
  try {
    const value: unknown = JSON.parse(decodeText(bytes));
    return isObject(value) ? value : null;
  } catch {
    return null;
  }
}

/** Links are left out, as they hold nothing. */
function listMembers(root: Json, dataAt: number): { members: AsarFile[]; beside: string[] } {
  const [members, beside]: [AsarFile[], string[]] = [[], []];
  const visit = ({ files, unpacked, link, ...file }: Json, path: string, depth: number): void => {
    if (depth > MAX_FOLDER_DEPTH) throw new DamageError('too-deep');
    if (isObject(files)) {
      for (const [name, node] of Object.entries(files)) {
        if (isObject(node)) visit(node, childPath(path ? `${path}/${name}` : name), depth + 1);
      }
    } else if (unpacked) checkRows(beside.push(path));
    else if (link === undefined) {
      const [offset, size] = [file.offset ?? 0, file.size].map((value) =>
        isObject(value) ? NaN : Number(value),
      );
      if (![offset, size].every((value) => Number.isSafeInteger(value) && value >= 0)) {
        throw new DamageError('bad-pointer');
      }
      checkRows(members.push({ path, offset: dataAt + offset, size }));
    }
  };
  visit(root, '', 0);
  return { members, beside };
}

const packageOf = ({ path }: AsarFile): string =>
  (MODULE_EXTENSIONS.test(extensionOf(path)) && PACKAGE.exec(path)?.[0]) || '';

function* asarParts(
  source: ByteSource,
  packages: Map<string, AsarFile[]>,
  end: number,
): Generator<Part> {
  for (const member of packages.get('') ?? []) yield childAt(member.path, source, member);
  for (const [path, members] of packages) {
    if (path === '') continue;
    // Neighbours are read together, which spares a read for each small file.
    const slices = merged(members).map((range) => sliceOf(source, range));
    const joined = joinModules('JavaScript', slices);
    const format = libraryFormat('JavaScript', true);
    yield {
      name: libraryName(path, members.length),
      size: joined.size,
      open: async () => joined,
      format,
    };
  }
  const size = source.size - end;
  if (size > 0) yield childAt(`appended at ${formatHex(end)}`, source, { offset: end, size });
}

async function readAsar({ source, head }: InputFile): Promise<Reading> {
  const dataAt = 8 + viewOf(head).getUint32(4, true);
  if (dataAt > source.size) {
    return { gaps: [{ code: 'truncated', missingBytes: dataAt - source.size }] };
  }
  const size = viewOf(head).getUint32(12, true);
  const root = parseJson(await readIndex(source, { offset: PREFIX_BYTES, size }));
  if (!root) throw new DamageError('invalid');
  const { members, beside } = listMembers(root, dataAt);
  const end = members.reduce((last, it) => Math.max(last, endOf(it)), dataAt);
  const missingBytes = end - source.size;
  const packages = group(members, packageOf);
  const own = packages.get('') ?? [];

  const manifest = own.find(({ path, size }) => path === 'package.json' && size < MIB);
  const app = (manifest && parseJson(await source.read(manifest.offset, manifest.size))) ?? {};
  const claim = (value: unknown): string | undefined =>
    typeof value === 'string' ? shortened(value) : undefined;
  return {
    facts: {
      bundle: {
        kind: 'Electron app',
        product: claim(app.productName ?? app.name),
        version: claim(app.version),
        starts: [claim(app.main) ?? 'index.js'],
        ownFiles: own.length,
        libraryFiles: members.length - own.length,
      },
    },
    findings: [
      CONTAINER,
      ...beside.slice(0, 1).map((path) => {
        const first = shortened(path);
        return {
          code: 'files-beside',
          first,
          count: beside.length,
        } as const;
      }),
    ],
    gaps: missingBytes > 0 ? [{ code: 'truncated', missingBytes }] : [],
    parts: asarParts(source, packages, end),
  };
}

export const asar: Format = {
  recognise({ head }) {
    const opening = asText(head.subarray(0, 64));
    return opening.startsWith('\x04\0\0\0') && /^\{\s*"files"\s*:/.test(opening.slice(PREFIX_BYTES))
      ? { format: 'asar', type: 'Electron app archive (asar)', role: 'archive' }
      : null;
  },
  read: readAsar,
};
