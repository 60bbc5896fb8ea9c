import { KIB, MIB } from '../common/sizes.ts';

/** Ceilings on what a certificate table can make the check do. docs/limits.md lists them. */
export const MAX_ENTRIES = 4;
export const MAX_SIGNATURES = 8;
/** Page hashes take about 1% of the file, and make the largest ordinary signatures. */
export const MAX_SIGNATURE_BYTES = 2 * MIB;
export const MAX_ASN1_NODES = 6000;
/** For numbers, names and identifiers, which cost far more to decode than plain bytes. */
export const MAX_SCALAR_BYTES = 64 * KIB;
export const MAX_IDENTIFIER_BYTES = 12 * KIB;
export const MAX_CERTIFICATE_BYTES = 4096;
export const MAX_NAME_CHARACTERS = 200;
export const MAX_CHAIN_LENGTH = 6;
export const MAX_CHAIN_STEPS = 24;
/** Room for certificates, time stamps and untrusted signatures, which no trusted signer signed. */
export const MAX_ENVELOPE_BYTES = 32 * KIB;
