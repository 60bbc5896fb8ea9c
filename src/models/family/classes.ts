// Tells families from classes of ordinary software and from catch-alls.

/** The two classes of ordinary software: the backdoors set's own, and the corpus. */
export const ORDINARY = { old: 'Older ordinary software', modern: 'Modern ordinary software' };

/** What other data sets call their ordinary software, and malware of no known family. */
const ORDINARY_FOLDER =
  /^(benign|(non|not)[\W_]?malware|(clean|good(ware)?|legit(imate)?|normal|ordinary|safe|harmless)([\W_]|$))/i;
const CATCH_ALL_FOLDER = /^(agent|generic|misc|others?|unknown)$/i;

export function isOrdinary(label: string): boolean {
  return Object.values(ORDINARY).includes(label) || ORDINARY_FOLDER.test(label);
}

export function isNameable(label: string): boolean {
  return !isOrdinary(label) && !CATCH_ALL_FOLDER.test(label);
}
