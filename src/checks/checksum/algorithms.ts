// The hash algorithms that download pages use, and how to tell them apart.

/** Those that can be compared, the strongest first. */
export const ALGORITHMS = [
  { id: 'sha512', name: 'SHA-512', digits: 128 },
  { id: 'sha256', name: 'SHA-256', digits: 64 },
  { id: 'sha1', name: 'SHA-1', digits: 40 },
  { id: 'md5', name: 'MD5', digits: 32 },
] as const;

const KNOWN = [...ALGORITHMS, { name: 'SHA-224', digits: 56 }, { name: 'SHA-384', digits: 96 }];

/** These give digests as long as ours, which would read as a mismatch. */
const LOOKALIKES =
  /sha-?3[-_]\d{3}|sha-?512[/_]2\d\d|blake-?[23][bs]?(?:-\d{3})?|b[23]sums?|ripemd-?\d{0,3}|whirlpool|keccak-?\d{0,3}/;
const PLAIN = /(?:md5|sha[- ]?(?:1|(?:2-)?(?:224|256|384|512)))(?:sums?)?/;
/** An algorithm's name, unless it is part of a file's. */
export const LABEL = new RegExp(
  `(?<![a-z\\d])(?:(?<lookalike>${LOOKALIKES.source})|${PLAIN.source})(?![a-z\\d]|[\\w-]{0,30}\\.\\w)`,
  'gi',
);

/** The usual algorithm whose digests are as long as this one, in hex. */
export function algorithmByLength(digest: string): string | undefined {
  return KNOWN.find(({ digits }) => digits === digest.length)?.name;
}
