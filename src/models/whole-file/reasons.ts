// Turns the trees' contributions into facts that a person can check in the file.
import { range, sum } from 'd3-array';
import type { WholeFileFact, WholeFileReason } from '../../checks/models/answers.ts';
import { KIB } from '../../common/sizes.ts';
import type { WholeFileFeatures } from '../../features/whole-file/extract.ts';
import { endOf, START, type Group } from '../../features/whole-file/layout.ts';
import { WARNING, type Warning } from '../../features/whole-file/pefile/warnings.ts';
import { PATTERN_NAMES } from '../../features/whole-file/string-patterns.ts';

interface Rule {
  towards: 'malware' | 'ordinary';
  /** The features through which the model can see the fact. */
  features: number[];
  /** The fact, if it holds and is worth a mention. */
  find(file: WholeFileFeatures, isStripped: boolean): WholeFileFact | false;
}

/** Smaller effects change the odds by less than a fifth. */
const MIN_EFFECT = 0.2;
const MAX_REASONS_EACH_WAY = 4;
/** Each is in the strings of few ordinary programs. */
const TELLING_WORDS = ['powershell', 'Invoke-Expression', 'Invoke-Command', 'wallet'];
/** Indices in the PE header's table of data directories. */
const DIRECTORIES = {
  exports: 0,
  imports: 1,
  resources: 2,
  certificates: 4,
  loadConfig: 10,
  importAddresses: 12,
};

const groups = (...names: Group[]): number[] =>
  names.flatMap((name) => range(START[name], endOf(name)));
const warning = (name: Warning): number => START.warnings + WARNING[name];
/** The two features of a data directory: its size and its address. */
const directory = (name: keyof typeof DIRECTORIES): number[] =>
  [0, 1].map((i) => START.directories + 2 * DIRECTORIES[name] + i);
const pattern = (name: string): number => START.patterns + PATTERN_NAMES.indexOf(name);

const IMPORTS = [
  ...groups('importCount', 'libraryCount', 'libraries', 'imports'),
  ...directory('imports'),
  ...directory('importAddresses'),
  warning('packerImports'),
];
const ENTROPY = groups(
  'entropy',
  'byteEntropyHistogram',
  'sectionEntropyRange',
  'sectionEntropies',
);
const TEXT = groups(
  'stringCount',
  'stringLength',
  'stringBytes',
  'characterHistogram',
  'characterEntropy',
);
const RESOURCES = directory('resources');
const LIBRARY_FLAG = START.fileFlags + 13;
const [ADDRESS_RANDOMISATION, NO_EXECUTE, FLOW_GUARD] = [1, 3, 9].map(
  (bit) => START.dllFlags + bit,
);

const textShare = ({ vector }: WholeFileFeatures): number =>
  vector[START.stringBytes] / vector[START.size];

const RULES: Rule[] = [
  {
    towards: 'malware',
    features: IMPORTS,
    // .NET programs import one function, and libraries of resources none.
    find: ({ facts: { imports: count, isManaged, isLibrary } }) =>
      !isManaged && !isLibrary && count !== null && count < 20 && { code: 'few-imports', count },
  },
  {
    towards: 'malware',
    features: ENTROPY,
    find: ({ facts: { compressedShare: share } }) => share > 0.5 && { code: 'compressed', share },
  },
  {
    towards: 'malware',
    features: [warning('writableCode'), START.warningCount, ...groups('sectionFlags')],
    find: ({ facts: { writableCodeSections: count } }) =>
      count > 0 && { code: 'writable-code', count },
  },
  {
    towards: 'malware',
    features: groups('sectionCounts', 'sectionVirtualSizes', 'entrySection'),
    find: ({ facts: { emptyCodeBytes: bytes } }) =>
      bytes >= 16 * KIB && { code: 'empty-code', bytes },
  },
  {
    towards: 'malware',
    features: groups('overlay'),
    find: ({ facts: { appendedBytes: bytes, size } }) =>
      bytes > size / 10 && { code: 'appended-data', bytes },
  },
  {
    towards: 'malware',
    features: [warning('entryOutsideSections'), warning('entryInHeaders')],
    find: ({ facts }) => facts.entryOutsideSections && { code: 'entry-outside' },
  },
  {
    towards: 'malware',
    features: RESOURCES,
    find: ({ facts }) => !facts.hasVersion && { code: 'no-version' },
  },
  {
    towards: 'malware',
    features: [...groups('signature'), ...directory('certificates')],
    find({ facts }, isStripped) {
      if (facts.hasCertificates) return isStripped && { code: 'signature-discounted' };
      return !facts.isLibrary && { code: 'unsigned' };
    },
  },
  {
    towards: 'malware',
    features: TEXT,
    find: (file) => textShare(file) < 0.03 && { code: 'little-text', share: textShare(file) },
  },
  {
    towards: 'malware',
    features: TELLING_WORDS.map(pattern),
    find({ vector }) {
      const words = TELLING_WORDS.filter((word) => vector[pattern(word)] > 0);
      return words.length > 0 && { code: 'telling-words', words };
    },
  },
  {
    towards: 'malware',
    features: [...groups('dllFlags', 'hasRelocations'), START.fileFlags],
    find: ({ vector }) =>
      !vector[ADDRESS_RANDOMISATION] && !vector[NO_EXECUTE] && { code: 'no-protections' },
  },
  {
    towards: 'ordinary',
    features: [LIBRARY_FLAG],
    find: ({ facts }) => facts.isLibrary && { code: 'library' },
  },
  {
    towards: 'ordinary',
    features: IMPORTS,
    find: ({ facts: { imports: count } }) =>
      count !== null && count >= 100 && { code: 'many-imports', count },
  },
  {
    towards: 'ordinary',
    features: [...groups('hasExports', 'exports'), ...directory('exports')],
    find: ({ facts: { exports: count } }) => count >= 20 && { code: 'many-exports', count },
  },
  {
    towards: 'ordinary',
    features: ENTROPY,
    find: ({ facts, vector }) =>
      facts.compressedShare === 0 && vector[START.entropy] < 6.8 && { code: 'uncompressed' },
  },
  {
    towards: 'ordinary',
    features: TEXT,
    find: (file) => textShare(file) > 0.15 && { code: 'much-text', share: textShare(file) },
  },
  {
    towards: 'ordinary',
    features: RESOURCES,
    find: ({ facts }) => facts.hasVersion && { code: 'version' },
  },
  {
    towards: 'ordinary',
    features: [...groups('dllFlags'), ...directory('loadConfig')],
    find: ({ vector }) =>
      [ADDRESS_RANDOMISATION, NO_EXECUTE, FLOW_GUARD].every((flag) => vector[flag]) && {
        code: 'protections',
      },
  },
];

/**
 * The facts that hold and that moved the score the way they suggest, the strongest first.
 * `isStripped` says that the contributions are those of the unsigned vector.
 */
export function reasonsFor(
  file: WholeFileFeatures,
  contributions: Float64Array,
  isStripped = false,
): WholeFileReason[] {
  const strength = ({ effect }: WholeFileReason): number => Math.abs(effect);
  const strongestFirst = (a: WholeFileReason, b: WholeFileReason): number =>
    strength(b) - strength(a);
  const found = RULES.flatMap(({ towards, features, find }) => {
    const fact = find(file, isStripped);
    if (!fact) return [];
    const effect = sum(features, (feature) => contributions[feature]);
    return (towards === 'malware' ? effect : -effect) >= MIN_EFFECT ? [{ ...fact, effect }] : [];
  }).sort(strongestFirst);
  return [1, -1]
    .flatMap((sign) =>
      found.filter(({ effect }) => effect * sign > 0).slice(0, MAX_REASONS_EACH_WAY),
    )
    .sort(strongestFirst);
}
