// Tells each sample's label from the folders that it lies in.
import { InputError } from '../../common/errors.ts';
import { MAX_LABEL_LENGTH } from '../../models/family/stored.ts';

const TRAINING = /^train(ing)?([\W_]?(set|data))?$/i;
const PART = /^(train(ing)?|val(id(ation)?)?|test(ing)?)([\W_]?(set|data))?$/i;
/** Beside a folder of benign files, this holds the families and is not one itself. */
const ALL_MALWARE = /^(malware|malicious)$/i;
/** What file managers and archivers leave behind. */
const HIDDEN = /(^|\/)(\.[^/.]|__MACOSX\/)/;

export const LAYOUT_HINT =
  'Use a folder or zip with a subfolder for each class: <label>/<sample>. A sample is a program, a byte image or a .bytes hex dump.';
export const UNLABELLED = 'The file is not in a class folder.';

export function isHidden(path: string): boolean {
  return HIDDEN.test(path);
}

export interface Layout {
  /** For each path. Null if it lies in no label's folder. */
  labels: (string | null)[];
  /** The labels stood below train/ and val/ or test/. */
  hasParts: boolean;
}

/** Finds `<label>/<sample>` below any wrapping folders, and below train/, val/ and test/. */
export function findLabels(paths: string[]): Layout {
  let folders = paths.map((path) => path.split('/').slice(0, -1));
  let hasParts = false;
  for (;;) {
    const tops = new Set(folders.flatMap((names) => names.slice(0, 1)));
    const above = folders.filter((names) => names.length > 1).map(([top]) => top);
    if (tops.size > 1 && above.some((top) => TRAINING.test(top))) {
      hasParts = true;
      folders = folders.map((names) => (PART.test(names[0]) ? names.slice(1) : []));
    } else if (tops.size === 1 && above.length > 0) {
      folders = folders.map((names) => names.slice(1));
    } else break;
  }
  // train/Zbot and val/zbot are one class, under the first spelling.
  const spellings = new Map<string, string>();
  const labels = folders.map(([top, below]) => {
    const name = below && ALL_MALWARE.test(top) ? below : top;
    if (!name) return null;
    const key = name.toLowerCase();
    if (!spellings.has(key)) spellings.set(key, name.slice(0, MAX_LABEL_LENGTH));
    return spellings.get(key)!;
  });
  return { labels, hasParts };
}

/** The label of `<label>/.../<file>`, a path below a data set's folder. */
export function labelOf(path: string): string {
  const [label, ...rest] = path.split(/[\\/]/);
  if (rest.length === 0)
    throw new InputError('The file is not in a folder that is named after its label.');
  return label;
}
