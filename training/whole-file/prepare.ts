// Converts EMBER2024's published models and puts them among the models.
import { MODELS_FOLDER } from '../../src/cli/paths.ts';
import { packModel } from '../../src/ml/store.ts';
import {
  CONTENT_MODELS,
  WHOLE_FILE_MODEL,
  type ScoredFormat,
} from '../../src/models/whole-file/model.ts';
import { apacheLicence, isConvertedFrom } from '../converted.ts';
import { obtain, warnIfMissing, type ObtainOptions, type PinnedFile } from '../obtain.ts';
import { writeFiles } from '../write-files.ts';
import { readLightGbm } from './lightgbm.ts';

/** Raise it when the same text converts to other files. */
const CONVERTER_VERSION = 1;

export const EMBER_MODEL: PinnedFile = {
  path: 'EMBER2024_PE.model',
  address:
    'https://huggingface.co/joyce8/EMBER2024-benchmark-models/resolve/e5b945dd90e1a1a1ec0cc07b3a17b52e9ba2d0c2/EMBER2024_PE.model',
  sha256: '4252027863492ac138785c8c18576f43dad77d00faddc14e8c0072e8db419f99',
};

const CONTENT_MODEL_HASHES: Record<ScoredFormat, string> = {
  pdf: 'a7e30eb883f8918cf28aaa98b6124cf2eb25a98ea3d58f3053a4fb49e24c3161',
  elf: '8e4072938955ac6020f80bca6cff7c12e97865102d578b3099e2011048eb9c43',
};

export function packTrees(
  text: string,
  origin: string,
  id = WHOLE_FILE_MODEL,
): Promise<Record<string, Uint8Array>> {
  const { inputCount, categories, ...arrays } = readLightGbm(text);
  const weights = Object.entries(arrays).map(([name, values]) => [
    name,
    { shape: [values.length], values },
  ]);
  return packModel(id, { origin, inputCount, categories }, Object.fromEntries(weights));
}

async function prepare(
  [kind, id]: [kind: string, id: string],
  folder: string,
  file: PinnedFile,
  options?: ObtainOptions,
): Promise<void> {
  const origin = `${file.sha256}@${CONVERTER_VERSION}`;
  if (await isConvertedFrom(origin, folder, id)) return;
  const files = await packTrees(String(await obtain(file, options)), origin, id);
  const licence = await apacheLicence([
    `The ${kind} model of EMBER2024, by Robert J. Joyce and others (KDD 2025).`,
    `Source: ${file.address}`,
    'Changed by Bytelens: the trees are stored as 32-bit numbers.',
  ]);
  await writeFiles(folder, { [`${id}/LICENSE.txt`]: licence, ...files });
  console.log(`Converted the EMBER2024 ${kind === 'PE' ? 'model' : `model for ${kind} files`}.`);
}

/** Without the model it says so, in one line, and returns. */
export function prepareWholeFileModel(
  folder = MODELS_FOLDER,
  file = EMBER_MODEL,
  options?: ObtainOptions,
): Promise<void> {
  return warnIfMissing(
    'The EMBER2024 model is missing, so verdicts will rest on the other evidence',
    prepare(['PE', WHOLE_FILE_MODEL], folder, file, options),
  );
}

export async function prepareContentModels(): Promise<void> {
  await Promise.all(
    Object.entries(CONTENT_MODEL_HASHES).map(([format, sha256]) => {
      const kind = format.toUpperCase();
      const [path, address] = [EMBER_MODEL.path, EMBER_MODEL.address].map((text) =>
        text.replace('_PE.', `_${kind}.`),
      );
      return warnIfMissing(
        `The EMBER2024 model for ${kind} files is missing, so they will get no score`,
        prepare([kind, CONTENT_MODELS[format as ScoredFormat]], MODELS_FOLDER, {
          path,
          address,
          sha256,
        }),
      );
    }),
  );
}
