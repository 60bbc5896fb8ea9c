// Converts EMBER2024's published models and puts them among the models.
import { MODELS_FOLDER } from '../../src/cli/paths.ts';
import { packModel } from '../../src/ml/store.ts';
import { PDF_MODEL, WHOLE_FILE_MODEL } from '../../src/models/whole-file/model.ts';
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

const EMBER_PDF_MODEL: PinnedFile = {
  path: 'EMBER2024_PDF.model',
  address: EMBER_MODEL.address.replace('_PE.', '_PDF.'),
  sha256: 'a7e30eb883f8918cf28aaa98b6124cf2eb25a98ea3d58f3053a4fb49e24c3161',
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
  kind: 'PE' | 'PDF',
  folder: string,
  file: PinnedFile,
  options?: ObtainOptions,
): Promise<void> {
  const id = kind === 'PE' ? WHOLE_FILE_MODEL : PDF_MODEL;
  const origin = `${file.sha256}@${CONVERTER_VERSION}`;
  if (await isConvertedFrom(origin, folder, id)) return;
  const files = await packTrees(String(await obtain(file, options)), origin, id);
  const licence = await apacheLicence([
    `The ${kind} model of EMBER2024, by Robert J. Joyce and others (KDD 2025).`,
    `Source: ${file.address}`,
    'Changed by Bytelens: the trees are stored as 32-bit numbers.',
  ]);
  await writeFiles(folder, { [`${id}/LICENSE.txt`]: licence, ...files });
  console.log(`Converted the EMBER2024 ${kind === 'PE' ? 'model' : 'model for PDFs'}.`);
}

/** Without the model it says so, in one line, and returns. */
export function prepareWholeFileModel(
  folder = MODELS_FOLDER,
  file = EMBER_MODEL,
  options?: ObtainOptions,
): Promise<void> {
  return warnIfMissing(
    'The EMBER2024 model is missing, so verdicts will rest on the other evidence',
    prepare('PE', folder, file, options),
  );
}

export function preparePdfModel(): Promise<void> {
  return warnIfMissing(
    'The EMBER2024 model for PDFs is missing, so PDFs will get no score',
    prepare('PDF', MODELS_FOLDER, EMBER_PDF_MODEL),
  );
}
