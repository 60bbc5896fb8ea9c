// Tells the address of a cryptocurrency wallet from a random word, by its checksum.
import { sha256 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { base58xmr, bech32, bech32m, createBase58check } from '@scure/base';

const base58check = createBase58check(sha256);
const MIN_DISTINCT_DIGITS = 11;

/** The decoders throw on a wrong checksum. */
function decodes(decode: (text: string) => unknown, text: string): boolean {
  try {
    return decode(text) !== false;
  } catch {
    return false;
  }
}

/** The checksum of BIP 173, or that of BIP 350. */
function isBech32(address: string): boolean {
  return [bech32, bech32m].some((form) => form.decodeUnsafe(address) !== undefined);
}

/** EIP-55: each letter's case follows the hash. In small letters alone there is no checksum. */
function isEthereum(address: string): boolean {
  const digits = address.slice(2);
  const small = digits.toLowerCase();
  if (digits === small) return new Set(small).size >= MIN_DISTINCT_DIGITS;
  const hash = keccak_256(new TextEncoder().encode(small));
  const isCapital = (i: number): boolean => (hash[i >> 1] & (i % 2 ? 0x08 : 0x80)) !== 0;
  return [...small].every((digit, i) => digits[i] === (isCapital(i) ? digit.toUpperCase() : digit));
}

/** It ends in four bytes of the rest's hash. */
function isMonero(address: string): boolean {
  const bytes = base58xmr.decode(address);
  const hash = keccak_256(bytes.subarray(0, -4));
  return bytes.subarray(-4).every((byte, i) => byte === hash[i]);
}

/** Bitcoin, Litecoin, Dogecoin and Tron; their newer forms; Ethereum; Monero. */
const FORMS: [shape: RegExp, check: (word: string) => unknown][] = [
  [/^[13LMDT][1-9A-HJ-NP-Za-km-z]{25,34}$/, base58check.decode],
  [/^(bc|ltc)1[qp][02-9ac-hj-np-z]{38,58}$/, isBech32],
  [/^0x[\da-fA-F]{40}$/, isEthereum],
  [/^[48][1-9A-HJ-NP-Za-km-z]{94}$/, isMonero],
];

export const WALLET_STARTS = '13LMDTbl048';
export const WALLET_LENGTHS = { least: 26, most: 95 };

export function isWallet(word: string): boolean {
  return FORMS.some(([shape, check]) => shape.test(word) && decodes(check, word));
}
