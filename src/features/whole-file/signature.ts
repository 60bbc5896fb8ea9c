// The eight Authenticode features, as signify 0.7.1 gives them. Nothing is verified.
import { MAX_ENTRIES, MAX_SIGNATURE_BYTES, MAX_SIGNATURES } from '../../authenticode/limits.ts';
import type { ByteSource } from '../../bytes/byte-source.ts';
import { asText, magic, startsWith, viewOf } from '../../bytes/bytes.ts';
import { DamageError } from '../../bytes/damage.ts';
import { childrenAt, elementAt, type Element } from '../../bytes/der.ts';
import { sectionTableOffset, type Headers } from '../../formats/pe/headers.ts';

const ENTRY_HEADER_BYTES = 8;
const REVISION = 0x200;
const PKCS7 = 2;
const [FIRST_FIELD, SECOND_FIELD] = [0xa0, 0xa1];
const [UTC_TIME, SEQUENCE] = [0x17, 0x30];
const MAX_TIME_BYTES = 32;

const pkcs = (rest: string): Uint8Array => magic(`\x2a\x86\x48\x86\xf7\x0d\x01${rest}`);
const microsoft = (rest: string): Uint8Array => magic(`\x2b\x06\x01\x04\x01\x82\x37${rest}`);
const SIGNED_DATA = pkcs('\x07\x02');
const SIGNING_TIME = pkcs('\x09\x05');
const COUNTER_SIGNATURE = pkcs('\x09\x06');
const OPUS_INFO = microsoft('\x02\x01\x0c');
const NESTED_SIGNATURE = microsoft('\x02\x04\x01');
const TIME_STAMP_TOKEN = microsoft('\x03\x03\x01');

interface Summary {
  certificates: number;
  selfSigned: boolean;
  namesProgram: boolean;
  /** In seconds since 1970, if it is counter-signed. */
  time?: number;
}

function holds(element: Element | undefined, bytes: Uint8Array): boolean {
  return element?.content.length === bytes.length && startsWith(element.content, bytes);
}

/** The values of one of a signer's attributes: the first field has the signed ones. */
function attribute(signer: Element, field: number, type: Uint8Array): Element[] {
  const attributes = childrenAt(signer).find(({ tag }) => tag === field);
  const found = attributes && childrenAt(attributes).find((one) => holds(childrenAt(one)[0], type));
  return found ? childrenAt(found, 1) : [];
}

function secondsOf(time: Element | undefined): number {
  let text = time ? asText(time.content.subarray(0, MAX_TIME_BYTES)) : '';
  if (time?.tag === UTC_TIME) text = (text < '50' ? '20' : '19') + text;
  const seconds =
    Date.parse(text.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/, '$1-$2-$3T$4:$5:$6')) / 1000;
  if (Number.isNaN(seconds)) throw new DamageError('invalid');
  return seconds;
}

function signingTime(signer: Element): number | undefined {
  const [counterSigner] = attribute(signer, SECOND_FIELD, COUNTER_SIGNATURE);
  const [token] = attribute(signer, SECOND_FIELD, TIME_STAMP_TOKEN);
  if (counterSigner && token) throw new DamageError('invalid');
  if (counterSigner) return secondsOf(attribute(counterSigner, FIRST_FIELD, SIGNING_TIME)[0]);
  if (!token) return undefined;
  const [info] = childrenAt(childrenAt(token, 1, 0, 2, 1)[0]);
  return secondsOf(childrenAt(info)[4]);
}

function isSelfSigned(certificate: Element): boolean {
  const fields = childrenAt(certificate, 0);
  const [, , issuer, , subject] = fields.slice(fields[0]?.tag === FIRST_FIELD ? 1 : 0);
  return subject !== undefined && holds(issuer, subject.content);
}

/** Appends a signature, and then those nested in it. */
function summarise(message: Element, summaries: Summary[]): void {
  if (summaries.length >= MAX_SIGNATURES) return;
  if (!holds(childrenAt(message)[0], SIGNED_DATA)) throw new DamageError('invalid');
  const pool = childrenAt(message, 1, 0).find(({ tag }) => tag === FIRST_FIELD);
  const certificates = pool ? childrenAt(pool).filter(({ tag }) => tag === SEQUENCE) : [];
  const signers = childrenAt(message, 1, 0, -1);
  if (signers.length !== 1) throw new DamageError('invalid');
  const [signer] = signers;
  const [opus] = attribute(signer, FIRST_FIELD, OPUS_INFO);
  summaries.push({
    certificates: certificates.length,
    // The authors leave the last certificate out, so a lone self-signed one does not count.
    selfSigned: certificates.slice(0, -1).some(isSelfSigned),
    namesProgram: opus !== undefined && childrenAt(opus)[0]?.tag === FIRST_FIELD,
    time: signingTime(signer),
  });
  for (const nested of attribute(signer, SECOND_FIELD, NESTED_SIGNATURE))
    summarise(nested, summaries);
}

/** Stops without an error at an entry whose header is unsound. Returns whether all else parsed. */
function summariseTable(table: Uint8Array, summaries: Summary[]): boolean {
  const view = viewOf(table);
  for (let at = 0, i = 0; i < MAX_ENTRIES && at + ENTRY_HEADER_BYTES <= table.length; i++) {
    const length = view.getUint32(at, true);
    const fits = length > ENTRY_HEADER_BYTES && at + length <= table.length;
    if (!fits || view.getUint16(at + 4, true) !== REVISION) break;
    const before = summaries.length;
    try {
      const entry = table.subarray(at + ENTRY_HEADER_BYTES, at + length);
      if (view.getUint16(at + 6, true) === PKCS7) summarise(elementAt(entry, 0), summaries);
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      summaries.length = before;
      return false;
    }
    at += Math.ceil(length / 8) * 8;
  }
  return true;
}

export async function signatureFeatures(source: ByteSource, headers: Headers): Promise<number[]> {
  const { address = 0, size = 0 } = headers.directories.certificate ?? {};
  if (size === 0 || address < sectionTableOffset(headers) || address + size > source.size)
    return [];
  const summaries: Summary[] = [];
  const table = await source.read(address, Math.min(size, MAX_SIGNATURE_BYTES));
  const isParsed = summariseTable(table, summaries);
  const times = summaries.flatMap(({ time }) => time ?? []);
  return [
    summaries.length,
    +summaries.some(({ selfSigned }) => selfSigned),
    +summaries.some(({ namesProgram }) => !namesProgram),
    +(times.length < summaries.length),
    +!isParsed,
    Math.max(0, ...summaries.map(({ certificates }) => certificates)),
    Math.max(0, ...times),
    times.length > 0 ? times[times.length - 1] - headers.coff.TimeDateStamp : 0,
  ];
}
