/** The two classes of ordinary software: the backdoors set's own, and the corpus. */
export const ORDINARY = { old: 'Older ordinary software', modern: 'Modern ordinary software' };
/** Scanners give this label to malware that they cannot place. */
export const CATCH_ALL = 'Agent';

/** What other data sets call their ordinary software. */
const ORDINARY_FOLDER = /^(benign|clean|goodware|legit|legitimate|normal)$/i;

export function isOrdinary(label: string): boolean {
  return Object.values(ORDINARY).includes(label) || ORDINARY_FOLDER.test(label);
}

export function isNameable(label: string): boolean {
  return !isOrdinary(label) && label !== CATCH_ALL;
}
