// The crates in a Rust program, from the source paths that its panic messages keep.
import { chunksOf, sliceOf, type ByteRange, type ByteSource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import { MIB } from '../../common/sizes.ts';

const MAX_CRATE_SEARCH_BYTES = 64 * MIB;
const MAX_LISTED_CRATES = 500;

const CRATE =
  /(?:crates\.io|github\.com)-[\da-f]{16}[\\/]([\w-]{1,64}?)-(\d{1,9}\.\d{1,9}\.\d[\w.+-]{0,40})[\\/]/g;
const COMPILER = /\/rustc\/([\da-f]{40})[\\/]/;
/** Longer than any match, so that none is lost between two chunks. */
const OVERLAP = 256;

export interface RustFacts {
  /** The commit of the compiler that built it. */
  compiler: string | null;
  /** A crate that cannot panic leaves no path, so there may be more. */
  crates: { name: string; version: string }[];
}

/** `constants` is the section of read-only data. */
export async function readRust(source: ByteSource, constants?: ByteRange): Promise<RustFacts> {
  const { offset = 0, size = 0 } = constants ?? {};
  const data = sliceOf(source, { offset, size: Math.min(size, MAX_CRATE_SEARCH_BYTES) });
  const crates = new Map<string, RustFacts['crates'][number]>();
  let compiler: string | undefined;
  let text = '';
  for await (const chunk of chunksOf(data)) {
    text = text.slice(-OVERLAP) + asText(chunk);
    compiler ??= COMPILER.exec(text)?.[1];
    for (const [, name, version] of text.matchAll(CRATE)) {
      if (crates.size < MAX_LISTED_CRATES) crates.set(`${name} ${version}`, { name, version });
    }
  }
  return {
    compiler: compiler ?? null,
    crates: [...crates.keys()].sort().map((key) => crates.get(key)!),
  };
}
