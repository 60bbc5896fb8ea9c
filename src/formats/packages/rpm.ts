// RPM packages: two tables of tags, which hold the install scripts, and then the files in a cpio archive.
import { sliceOf, type ByteSource } from '../../bytes/byte-source.ts';
import { magic, startsWith } from '../../bytes/bytes.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { DamageError } from '../../bytes/damage.ts';
import { CONTAINER, shortened } from '../bundles/stock.ts';
import { childOf } from '../child.ts';
import type { Child, Format } from '../format.ts';
import type { PackagePlan } from './codes.ts';
import { filesIn } from './layers.ts';
import { MAX_RPM_HEADER_BYTES, MAX_RPM_TAG_TEXTS } from './limits.ts';

const MARK = magic('\xed\xab\xee\xdb');
const TABLE_MARK = 0x8ead_e801;
const [LEAD_BYTES, ROW_BYTES] = [96, 16];
const [NAME, VERSION] = [1000, 1001];
/** The tags of each script, and of the program that runs it. */
// prettier-ignore
const SCRIPTS: Record<string, [script: number, program: number]> = {
  pretrans: [1151, 1153], pre: [1023, 1085], post: [1024, 1086], posttrans: [1152, 1154],
  preun: [1025, 1087], postun: [1026, 1088], preuntrans: [5103, 5105], postuntrans: [5104, 5106],
  verify: [1079, 1091], trigger: [1065, 1092], filetrigger: [5066, 5067], transfiletrigger: [5076, 5077],
};
const PLAN: PackagePlan = {
  hooks: [
    [/^RPM scripts\/(pre|post)un/, 'uninstall'],
    [/^RPM scripts\//, 'install'],
  ],
  isInstalled: true,
  ownFiles: /^RPM scripts\//,
};

interface TagTable {
  end: number;
  /** With a character for each byte. */
  textsOf(tag: number): string[];
}

async function readTable(source: ByteSource, offset: number): Promise<TagTable> {
  const header = new Cursor(await source.read(offset, ROW_BYTES), 0, false);
  const [mark, , count, dataBytes] = Array.from({ length: 4 }, () => header.uint32());
  const size = count * ROW_BYTES + dataBytes;
  if (mark !== TABLE_MARK) throw new DamageError('bad-header');
  if (size > MAX_RPM_HEADER_BYTES) throw new DamageError('too-large');
  const table = new Cursor(await source.read(offset + ROW_BYTES, size), 0, false);
  const rows = new Map<number, { at: number; length: number }>();
  for (let i = 0; i < count; i++) {
    const [tag, , at, length] = [table.uint32(), table.uint32(), table.uint32(), table.uint32()];
    // RPM could take either of the two.
    if (rows.has(tag)) throw new DamageError('conflicting-headers');
    rows.set(tag, { at, length });
  }
  const data = table.bytes(dataBytes);
  return {
    end: offset + ROW_BYTES + size,
    textsOf(tag) {
      const { at = 0, length = 0 } = rows.get(tag) ?? {};
      if (length > MAX_RPM_TAG_TEXTS) throw new DamageError('too-many-entries');
      const cursor = new Cursor(data, at);
      return Array.from({ length }, () => cursor.zeroEnded());
    },
  };
}

function scriptsIn({ textsOf }: TagTable): Child[] {
  return Object.entries(SCRIPTS).flatMap(([name, [script, runner]]) => {
    const [text, command] = [textsOf(script).join('\n'), textsOf(runner)];
    const [program = '/bin/sh'] = command;
    if (program === '<lua>') return childOf(`RPM scripts/${name}.lua`, magic(text));
    // A program with no script is run by itself.
    const lines = text ? [`#!${program}`, text] : ['#!/bin/sh', command.join(' ')];
    return lines[1] ? childOf(`RPM scripts/${name}`, magic(lines.join('\n'))) : [];
  });
}

export const rpm: Format = {
  recognise: ({ head }) =>
    startsWith(head, MARK) ? { format: 'rpm', type: 'RPM package', role: 'package' } : null,
  async read({ source }, context) {
    const signatures = await readTable(source, LEAD_BYTES);
    const header = await readTable(source, Math.ceil(signatures.end / 8) * 8);
    const [name, version] = [NAME, VERSION].map((tag) => shortened(header.textsOf(tag)[0] ?? ''));
    return {
      findings: [CONTAINER],
      facts: { manifest: { name, version, hooks: [] } },
      package: PLAN,
      parts: (async function* () {
        yield* scriptsIn(header);
        yield* filesIn(sliceOf(source, { offset: header.end, size: source.size }), '', context);
      })(),
    };
  },
};
