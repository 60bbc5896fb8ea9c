// The crates in a Rust program, from the source paths that its panic messages keep.
import { chunksOf, sliceOf, type ByteSource } from '../../../bytes/byte-source.ts';
import { asText } from '../../../bytes/bytes.ts';
import type { PeLayout } from '../parse.ts';
import { MAX_CRATE_SEARCH_BYTES, MAX_LISTED_CRATES } from './limits.ts';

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

export async function readRust(source: ByteSource, { sections }: PeLayout): Promise<RustFacts> {
  const { offset = 0, rawSize = 0 } = sections.find(({ name }) => name === '.rdata') ?? {};
  const data = sliceOf(source, { offset, size: Math.min(rawSize, MAX_CRATE_SEARCH_BYTES) });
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
