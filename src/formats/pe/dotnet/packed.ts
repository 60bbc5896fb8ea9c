// Recognises a .NET program that is only a loader for another, which it keeps compressed or encrypted.
import { sum } from 'd3-array';
import { BYTE_VALUES, countBytes, shannonEntropy } from '../../../bytes/byte-counts.ts';
import type { ByteRange, ByteSource } from '../../../bytes/byte-source.ts';
import { KIB } from '../../../common/sizes.ts';
import type { Dotnet } from './dotnet.ts';

const LOADS_CODE = /^System\.(?:Reflection\.Assembly::Load(?:Module)?|AppDomain::Load)$/;
const STARTS_IT = /::(?:get_EntryPoint|ResolveMethod)$/;
/** A decompressor and a cipher take some dozens. */
const MAX_LOADER_METHODS = 200;
const BLOCKS = 32;
const BLOCK_BYTES = 2 * KIB;
/** Bits a byte, in a block of that size. */
const RANDOM_ENTROPY = 7.5;

/** `opened` are its resources that are checked as files of their own. */
export async function isPackedLoader(
  source: ByteSource,
  { facts, members }: Dotnet,
  opened: ByteRange[],
): Promise<boolean> {
  const isLoader =
    facts.counts.methods <= MAX_LOADER_METHODS &&
    [LOADS_CODE, STARTS_IT].every((call) => members.some((member) => call.test(member)));
  if (!isLoader) return false;
  let randomBlocks = 0;
  for (let block = 0; block < BLOCKS; block++) {
    const counts = new Float64Array(BYTE_VALUES);
    countBytes(counts, await source.read(Math.floor((block * source.size) / BLOCKS), BLOCK_BYTES));
    randomBlocks += Number(shannonEntropy(counts) >= RANDOM_ENTROPY);
  }
  return randomBlocks / BLOCKS - sum(opened, ({ size }) => size) / source.size > 1 / 3;
}
