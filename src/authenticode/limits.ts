// Ceilings on what a signature can cost. docs/limits.md lists them.
import { KIB, MIB } from '../common/sizes.ts';

/** Of a PE file's certificate table. */
export const MAX_ENTRIES = 4;
export const MAX_SIGNATURES = 8;
/** Page hashes take about 1% of the file, and make the largest ordinary signatures. */
export const MAX_SIGNATURE_BYTES = 2 * MIB;
/** An MSIX package's signature has no page hashes, and may be compressed. */
export const MAX_PACKAGE_SIGNATURE_BYTES = 128 * KIB;
export const MAX_PACKAGE_DIRECTORY_BYTES = 64 * MIB;
export const MAX_ASN1_NODES = 10_000;
/** For numbers, names and identifiers, which cost far more to decode than plain bytes. */
export const MAX_SCALAR_BYTES = 96 * KIB;
export const MAX_IDENTIFIER_BYTES = 16 * KIB;
/** Some installers, such as Chrome's, keep 8 KiB of download settings in a spare certificate. */
export const MAX_CERTIFICATE_BYTES = 16 * KIB;
/** For a time stamp's content, and for what lies among the certificates without being one. */
export const MAX_PART_BYTES = 4 * KIB;
export const MAX_NAME_CHARACTERS = 200;
export const MAX_CHAIN_LENGTH = 6;
export const MAX_CHAIN_STEPS = 24;
/**
 * Room for certificates and time stamps, which no trusted signer signed: so much for each signature,
 * and some to spare. Anyone can add a signature that is merely intact, so that earns less.
 */
export const ENVELOPE_BYTES = { trusted: 16 * KIB, intact: 8 * KIB, spare: 16 * KIB };
