// Tells the address of a cryptocurrency wallet from a random word, by its checksum.
import { fromBase58 } from '@exodus/bytes/base58.js';
import { fromBase58checkSync } from '@exodus/bytes/base58check.js';
import { keccak_256 } from '@noble/hashes/sha3.js';

const BECH32_DIGITS = 'qpzry9x8gf2tvdw0s3jn54khce6mua7l';
const BECH32_GENERATOR = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
/** What the checksum leaves in BIP 173, and in BIP 350. */
const BECH32_REMAINDERS = [1, 0x2bc830a3];
const MONERO_BLOCK = /.{1,11}/g;
const MIN_DISTINCT_DIGITS = 11;

/** The decoders throw on a wrong checksum. */
function decodes(decode: (text: string) => unknown, text: string): boolean {
  try {
    return decode(text) !== false;
  } catch {
    return false;
  }
}

/** The library's decoder wants whole bytes, which an address with its version digit is not. */
function isBech32(address: string): boolean {
  const [prefix, digits] = address.split('1');
  const codes = [...prefix].map((letter) => letter.charCodeAt(0));
  const values = [...digits].map((digit) => BECH32_DIGITS.indexOf(digit));
  let sum = 1;
  for (const value of [...codes.map((c) => c >> 5), 0, ...codes.map((c) => c & 31), ...values]) {
    const top = sum >> 25;
    const shifted = ((sum & 0x1ff_ffff) << 5) ^ value;
    sum = BECH32_GENERATOR.reduce((all, term, i) => ((top >> i) & 1 ? all ^ term : all), shifted);
  }
  return BECH32_REMAINDERS.includes(sum);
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

/** Base 58 in blocks of eight bytes, the last of five, ending in four bytes of the rest's hash. */
function isMonero(address: string): boolean {
  const bytes = address.match(MONERO_BLOCK)!.flatMap((block) => {
    const padded = [...new Uint8Array(8), ...fromBase58(block)];
    return padded.slice(block.length === 11 ? -8 : -5);
  });
  const hash = keccak_256(Uint8Array.from(bytes.slice(0, -4)));
  return bytes.slice(-4).every((byte, i) => byte === hash[i]);
}

/** Bitcoin, Litecoin, Dogecoin and Tron; their newer forms; Ethereum; Monero. */
const FORMS: [shape: RegExp, check: (word: string) => unknown][] = [
  [/^[13LMDT][1-9A-HJ-NP-Za-km-z]{25,34}$/, fromBase58checkSync],
  [/^(bc|ltc)1[qp][02-9ac-hj-np-z]{38,58}$/, isBech32],
  [/^0x[\da-fA-F]{40}$/, isEthereum],
  [/^[48][1-9A-HJ-NP-Za-km-z]{94}$/, isMonero],
];

export const WALLET_STARTS = '13LMDTbl048';
export const WALLET_LENGTHS = { least: 26, most: 95 };

export function isWallet(word: string): boolean {
  return FORMS.some(([shape, check]) => shape.test(word) && decodes(check, word));
}
