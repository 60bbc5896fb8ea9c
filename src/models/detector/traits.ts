// The traits of a header that a reason can name.
import { formatCount, formatHex, formatSize } from '../../common/format.ts';
import type { HeaderField, HeaderVector } from '../../formats/pe/header-vector.ts';
import { ENTRY_PLACES, type TraitKey } from '../../verdict/wording/traits.ts';
import { entryPlace, undeclaredSize } from './inputs.ts';

/** Something that a header says, in terms that a reason can show and change on their own. */
export interface Trait {
  key: TraitKey;
  fields: HeaderField[];
  /** The usual amount is the median; the usual choice is the commonest. */
  type: 'amount' | 'choice';
  read(header: HeaderVector): number;
  /** The header with this trait changed, and with the fields that follow from it kept in step. */
  write(header: HeaderVector, value: number): HeaderVector;
  show(value: number): string;
}

function choice(key: TraitKey, field: HeaderField, show: Trait['show']): Trait {
  const write: Trait['write'] = (header, value) => ({ ...header, [field]: value });
  return { key, fields: [field], type: 'choice', read: (header) => header[field], write, show };
}

const MINORS = 0x10000;

function version(key: TraitKey, major: HeaderField, minor: HeaderField): Trait {
  return {
    key,
    fields: [major, minor],
    type: 'choice',
    read: (header) => header[major] * MINORS + header[minor],
    write: (header, v) => ({ ...header, [major]: Math.floor(v / MINORS), [minor]: v % MINORS }),
    show: (value) => `${Math.floor(value / MINORS)}.${value % MINORS}`,
  };
}

function flags(key: TraitKey, field: HeaderField, names: Record<number, string>): Trait {
  const named = Object.entries(names).map(([flag, name]) => ({ flag: Number(flag), name }));
  const mask = named.reduce((all, { flag }) => all | flag, 0);
  return {
    ...choice(key, field, (value) => {
      const set = named.filter(({ flag }) => value & flag).map(({ name }) => name);
      return set.join(' + ') || 'none';
    }),
    read: (header) => header[field] & mask,
    write: (header, value) => ({ ...header, [field]: (header[field] & ~mask) | value }),
  };
}

function withEntryPlace(header: HeaderVector, place: number): HeaderVector {
  const address = Math.round(header.BaseOfCode + place * Math.max(1, header.SizeOfCode));
  return { ...header, AddressOfEntryPoint: Math.max(0, address) };
}

function withImageSize(header: HeaderVector, size: number): HeaderVector {
  return { ...header, SizeOfImage: Math.max(header.SectionAlignment, size) };
}

/** Resizes a part of the image, and moves the whole and the entry point with it. */
export function withPartSize(header: HeaderVector, field: HeaderField, size: number): HeaderVector {
  const resized = withImageSize(header, header.SizeOfImage + size - header[field]);
  const changed = { ...resized, [field]: size };
  return header.AddressOfEntryPoint ? withEntryPlace(changed, entryPlace(header)) : changed;
}

function part(key: TraitKey, field: HeaderField): Trait {
  const write: Trait['write'] = (header, size) => withPartSize(header, field, size);
  return { ...choice(key, field, formatSize), type: 'amount', write };
}

/** A value of `entryPlace` for each of ENTRY_PLACES. */
const TYPICAL_ENTRY_PLACES = [-1, 0.5, 1.5];

function entryZone(header: HeaderVector): number {
  const place = entryPlace(header);
  return Number(place >= 0) + Number(place > 1);
}

/** The fields that decide a file's kind are left out, because reasons compare files of one kind. */
export const TRAITS: Trait[] = [
  choice('Linker version', 'MajorLinkerVersion', String),
  version(
    'Windows version it was built for',
    'MajorOperatingSystemVersion',
    'MinorOperatingSystemVersion',
  ),
  version('Oldest Windows version it runs on', 'MajorSubsystemVersion', 'MinorSubsystemVersion'),
  version('Version stamped by its maker', 'MajorImageVersion', 'MinorImageVersion'),
  { ...choice('Number of sections', 'NumberOfSections', formatCount), type: 'amount' },
  part('Size of the code', 'SizeOfCode'),
  part('Size of the data and resources', 'SizeOfInitializedData'),
  part('Memory that starts empty', 'SizeOfUninitializedData'),
  {
    key: 'Memory beyond the declared code and data',
    fields: ['SizeOfImage'],
    type: 'amount',
    read: undeclaredSize,
    write: (header, extra) =>
      withImageSize(header, header.SizeOfImage - undeclaredSize(header) + extra),
    show: (extra) => (extra < 0 ? `${formatSize(-extra)} short` : formatSize(extra)),
  },
  {
    ...choice('Where it starts running', 'AddressOfEntryPoint', (zone) => ENTRY_PLACES[zone]),
    read: entryZone,
    write: (header, zone) =>
      zone === entryZone(header) ? header : withEntryPlace(header, TYPICAL_ENTRY_PLACES[zone]),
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
    0x100: '32-bit',
    0x200: 'no debug data',
  }),
  { ...choice('Debugging symbols left in', 'NumberOfSymbols', formatCount), type: 'amount' },
  choice('Preferred load address', 'ImageBase', formatHex),
  choice('Alignment in the file', 'FileAlignment', formatSize),
  choice('Size of the headers', 'SizeOfHeaders', formatSize),
  choice('Stack size', 'SizeOfStackReserve', formatSize),
  choice('Heap size', 'SizeOfHeapReserve', formatSize),
];
