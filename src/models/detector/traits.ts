import { formatCount, formatHex, formatSize } from '../../core/format.ts';
import type { HeaderField, HeaderVector } from '../../core/pe/header-vector.ts';
import { declaredSize, entryPlace } from './inputs.ts';

/** Something that a header says, in terms that a reason can show and change on their own. */
export interface Trait {
  label: string;
  fields: HeaderField[];
  /** The usual amount is the median; the usual choice is the commonest. */
  type: 'amount' | 'choice';
  read(header: HeaderVector): number;
  /** The header with this trait changed, and with the fields that follow from it kept in step. */
  write(header: HeaderVector, value: number): HeaderVector;
  show(value: number): string;
}

function choice(label: string, field: HeaderField, show: Trait['show']): Trait {
  const write: Trait['write'] = (header, value) => ({ ...header, [field]: value });
  return { label, fields: [field], type: 'choice', read: (header) => header[field], write, show };
}

const MINORS = 0x10000;

function version(label: string, major: HeaderField, minor: HeaderField): Trait {
  return {
    label,
    fields: [major, minor],
    type: 'choice',
    read: (header) => header[major] * MINORS + header[minor],
    write: (header, v) => ({ ...header, [major]: Math.floor(v / MINORS), [minor]: v % MINORS }),
    show: (value) => `${Math.floor(value / MINORS)}.${value % MINORS}`,
  };
}

function flags(label: string, field: HeaderField, names: Record<number, string>): Trait {
  const named = Object.entries(names).map(([flag, name]) => ({ flag: Number(flag), name }));
  const mask = named.reduce((all, { flag }) => all | flag, 0);
  return {
    ...choice(label, field, (value) => {
      const set = named.filter(({ flag }) => value & flag).map(({ name }) => name);
      return set.join(' + ') || 'none';
    }),
    read: (header) => header[field] & mask,
    write: (header, value) => ({ ...header, [field]: (header[field] & ~mask) | value }),
  };
}

const checksumRatio = (header: HeaderVector): number =>
  header.CheckSum / Math.max(1, header.SizeOfImage);

function withEntryPlace(header: HeaderVector, place: number): HeaderVector {
  const address = Math.round(header.BaseOfCode + place * Math.max(1, header.SizeOfCode));
  return { ...header, AddressOfEntryPoint: Math.max(0, address) };
}

function withChecksumRatio(header: HeaderVector, ratio: number): HeaderVector {
  return { ...header, CheckSum: Math.round(ratio * header.SizeOfImage) };
}

function withImageSize(header: HeaderVector, size: number): HeaderVector {
  const resized = { ...header, SizeOfImage: Math.max(header.SectionAlignment, size) };
  return withChecksumRatio(resized, checksumRatio(header));
}

/** A part of the image: the whole grows and shrinks with it. */
function part(label: string, field: HeaderField): Trait {
  return {
    ...choice(label, field, formatSize),
    type: 'amount',
    write(header, size) {
      const resized = withImageSize(header, header.SizeOfImage + size - header[field]);
      const changed = { ...resized, [field]: size };
      return header.AddressOfEntryPoint ? withEntryPlace(changed, entryPlace(header)) : changed;
    },
  };
}

const percent = (share: number): string => `${formatCount(Math.round(100 * share))}%`;

function showEntryPlace(place: number): string {
  if (place < 0) return 'none, or before the code';
  return place > 1 ? 'beyond the code' : `${percent(place)} into the code`;
}

/** What makes a file's kind is no trait: a reason compares a file with its own kind. */
export const TRAITS: Trait[] = [
  version('Linker version', 'MajorLinkerVersion', 'MinorLinkerVersion'),
  version('Oldest Windows it names', 'MajorOperatingSystemVersion', 'MinorOperatingSystemVersion'),
  version('Oldest Windows it runs on', 'MajorSubsystemVersion', 'MinorSubsystemVersion'),
  version('Version stamped by its maker', 'MajorImageVersion', 'MinorImageVersion'),
  choice('Number of sections', 'NumberOfSections', formatCount),
  part('Size of the code', 'SizeOfCode'),
  part('Size of the data and resources', 'SizeOfInitializedData'),
  part('Memory that starts empty', 'SizeOfUninitializedData'),
  {
    label: 'Memory beyond the declared code and data',
    fields: ['SizeOfImage'],
    type: 'amount',
    read: (header) => header.SizeOfImage - declaredSize(header),
    write: (header, extra) => withImageSize(header, declaredSize(header) + extra),
    show: (extra) => (extra < 0 ? `${formatSize(-extra)} short` : formatSize(extra)),
  },
  {
    label: 'Where it starts running',
    fields: ['AddressOfEntryPoint'],
    type: 'amount',
    read: entryPlace,
    write: withEntryPlace,
    show: showEntryPlace,
  },
  {
    label: 'Header checksum, which signing fills in',
    fields: ['CheckSum'],
    type: 'amount',
    read: checksumRatio,
    write: withChecksumRatio,
    show: (ratio) => (ratio === 0 ? 'not set' : `${percent(ratio)} of its size in memory`),
  },
  {
    ...choice('Where the code begins', 'BaseOfCode', formatHex),
    write: (header, base) =>
      header.AddressOfEntryPoint
        ? withEntryPlace({ ...header, BaseOfCode: base }, entryPlace(header))
        : { ...header, BaseOfCode: base },
  },
  flags('Exploit protections', 'DllCharacteristics', {
    0x20: '64-bit ASLR',
    0x40: 'ASLR',
    0x80: 'integrity check',
    0x100: 'DEP',
    0x400: 'no SEH',
    0x4000: 'CFG',
  }),
  flags('Environment flags', 'DllCharacteristics', {
    0x1000: 'app container',
    0x8000: 'terminal server aware',
  }),
  flags('Build flags', 'Characteristics', {
    0x1: 'no relocations',
    0x4: 'no line numbers',
    0x8: 'no symbols',
    0x20: 'large addresses',
    0x80: 'bytes reversed',
    0x100: '32-bit words',
    0x200: 'no debug data',
  }),
  choice('Preferred load address', 'ImageBase', formatHex),
  choice('Alignment in the file', 'FileAlignment', formatSize),
  choice('Size of the headers', 'SizeOfHeaders', formatSize),
  choice('Stack size', 'SizeOfStackReserve', formatSize),
  choice('Heap size', 'SizeOfHeapReserve', formatSize),
];
