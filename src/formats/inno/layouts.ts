// How each version of Inno Setup lays out its records. A version that is not here is not read.

/** A record is so many strings, each after its length, and then so many bytes of fixed fields. */
export type Shape = [strings: number, fixedBytes: number];

/** The tables of the first block, in the order in which the header counts them and they are stored. */
export interface Tables {
  languages: Shape;
  messages: Shape;
  permissions: Shape;
  types: Shape;
  components: Shape;
  tasks: Shape;
  folders: Shape;
  keys: Shape | null;
  files: Shape;
  shortcuts: Shape;
  ini: Shape;
  registry: Shape;
  deletions: Shape;
  uninstallDeletions: Shape;
  runs: Shape;
  uninstallRuns: Shape;
}

export interface Layout extends Tables {
  isUnicode: boolean;
  header: Shape;
  /** Offsets among the header's fixed fields. */
  countsAt: number;
  compressionAt: number;
  /** Null where the password's fields come before the blocks. */
  passwordAt: number | null;
  cipher: 'rc4' | 'xchacha20';
  /** Among a file's fixed fields: the index of its location. */
  locationAt: number;
  /** A location says where a file's bytes lie. */
  locationBytes: number;
  chunkOffsetBytes: 4 | 8;
  digest: 'SHA-1' | 'SHA-256';
  flagBits: [callsRewritten: number, encrypted: number, compressed: number];
  blockSizeBytes: 4 | 8;
}

export const TABLE_ORDER =
  'languages messages permissions types components tasks folders keys files shortcuts ini registry deletions uninstallDeletions runs uninstallRuns'.split(
    ' ',
  ) as (keyof Tables)[];

// prettier-ignore
const FIRST: Layout = {
  isUnicode: true, header: [31, 160], countsAt: 0, compressionAt: 141, passwordAt: 96, cipher: 'rc4',
  languages: [10, 21], messages: [2, 4], permissions: [1, 0], types: [4, 30], components: [5, 42],
  tasks: [6, 26], folders: [7, 27], keys: null, files: [10, 43], shortcuts: [13, 32], ini: [10, 21],
  registry: [9, 29], deletions: [7, 21], uninstallDeletions: [7, 21], runs: [13, 27],
  uninstallRuns: [13, 27], locationAt: 20, locationBytes: 74, chunkOffsetBytes: 4, digest: 'SHA-1',
  flagBits: [4, 6, 7], blockSizeBytes: 4,
};

/** Each version as its data names it, which need not be its release's number, and what it changed. */
// prettier-ignore
const CHANGES: [version: string, Partial<Layout>][] = [
  ['5.5.0', {}],
  ['5.5.6', { header: [32, 160] }],
  ['5.5.7', { header: [32, 157], compressionAt: 138, passwordAt: 93 }],
  ['6.0.0', { header: [34, 167], compressionAt: 148, passwordAt: 102 }],
  ['6.1.0', { shortcuts: [13, 48] }],
  ['6.3.0', { header: [36, 166], locationBytes: 75 }],
  ['6.4.0.1', {
    header: [36, 177], compressionAt: 160, passwordAt: 94, cipher: 'xchacha20', locationBytes: 87,
    digest: 'SHA-256',
  }],
  ['6.4.2', { header: [37, 177] }],
  ['6.4.3', { locationBytes: 85, flagBits: [2, 3, 4] }],
  ['6.5.0', {
    header: [38, 133], compressionAt: 116, passwordAt: null, keys: [3, 0], files: [16, 77],
    locationAt: 53,
  }],
  ['6.5.2', { header: [38, 141], compressionAt: 124, locationBytes: 89, chunkOffsetBytes: 8 }],
  ['6.6.0', { header: [38, 149], compressionAt: 132, languages: [8, 19] }],
  ['6.6.1', { header: [38, 150], compressionAt: 133 }],
  ['6.7.0', {
    header: [43, 162], compressionAt: 143, components: [5, 39], tasks: [6, 23], files: [16, 80],
    blockSizeBytes: 8,
  }],
  ['7.0.0.1', { runs: [14, 27], uninstallRuns: [14, 27] }],
  ['7.0.0.3', {
    header: [43, 166], compressionAt: 147, files: [16, 81], registry: [9, 30], runs: [14, 28],
    uninstallRuns: [14, 28],
  }],
];

export const KNOWN_VERSIONS = CHANGES.map(([version]) => version);

/** Version 5 also came without Unicode. Its header then opens with a table of 32 bytes. */
function withoutUnicode(layout: Layout): Layout {
  const { header, compressionAt, passwordAt } = layout;
  return {
    ...layout,
    isUnicode: false,
    header: [header[0], header[1] + 32],
    countsAt: 32,
    compressionAt: compressionAt + 32,
    passwordAt: passwordAt! + 32,
    languages: [10, 25],
  };
}

/** `version` is as in "Inno Setup Setup Data (5.5.7) (u)", where the last part marks Unicode. */
export function layoutOf(version: string, hasUnicodeMark: boolean): Layout | null {
  const changes = CHANGES.slice(0, KNOWN_VERSIONS.indexOf(version) + 1);
  if (changes.length === 0) return null;
  const layout: Layout = Object.assign({}, FIRST, ...changes.map(([, change]) => change));
  return version.startsWith('5') && !hasUnicodeMark ? withoutUnicode(layout) : layout;
}
