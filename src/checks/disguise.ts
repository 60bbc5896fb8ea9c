// Names that hide what a file is.
import { baseName, runsWhenOpened } from '../formats/names.ts';

const DOCUMENT =
  /^(pdf|(doc|xls|ppt)[xm]?|od[tsp]|rtf|txt|csv|html?|jpe?g|png|gif|bmp|webp|heic|tiff?|mp[34]|wav|avi|mov|mkv|zip|rar|7z)$/;
/** Names such as jquery.csv.js are everyday source code. */
const SOURCE_CODE = /\.(csv|html?|txt|png|gif|zip)\.js$/;
/** The usual name of a 7-Zip self-extractor, such as PortableGit-2.45.0-64-bit.7z.exe. */
const SELF_EXTRACTOR = /\.7z\.exe$/;
const REVERSES_TEXT = /[\u202b\u202d\u202e\u2067]/;
const PUSHES_OUT_OF_SIGHT = /[\s\u2800\u3164]{6}$/;
/** What may stand between a decoy extension and the real one without spoiling the trick. */
const FILLER = /\p{Cf}|[\s_\u2800\u3164-]|\(\d+\)/gu;

export interface Disguise {
  trick: 'wrong-extension' | 'reversed' | 'double-extension' | 'padded';
  /** The one that counts, and the one that is meant to be seen. */
  extension: string;
  decoy?: string;
  runs: boolean;
}

export function disguiseOf(path: string, isProgram: boolean): Disguise | undefined {
  const name = baseName(path);
  const parts = name.split('.');
  if (parts.length < 2) return undefined;
  const [extension, before] = parts.toReversed();
  const runs = runsWhenOpened(name);
  const truth = { extension, runs };

  if (isProgram && DOCUMENT.test(extension)) return { trick: 'wrong-extension', ...truth };
  if ((runs || isProgram) && REVERSES_TEXT.test(name)) return { trick: 'reversed', ...truth };
  if (!runs || SOURCE_CODE.test(name) || SELF_EXTRACTOR.test(name)) return undefined;
  const decoy = parts
    .slice(1, -1)
    .map((part) => part.replace(FILLER, ''))
    .findLast(Boolean);
  if (decoy && DOCUMENT.test(decoy)) return { trick: 'double-extension', decoy, ...truth };
  return PUSHES_OUT_OF_SIGHT.test(before) ? { trick: 'padded', ...truth } : undefined;
}
