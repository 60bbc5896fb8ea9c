// Where a Lab command saves its model, tables and plots. Checked before any time goes into training.
import { realpath, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { slug } from '../../common/format.ts';
import { encodeModelFile, isModelFile } from '../../lab/model-file.ts';
import { labTableCsv } from '../../lab/plots/exports.ts';
import { plotSvg } from '../../lab/plots/svg.ts';
import type { LabResult, TrainedModel } from '../../lab/result.ts';
import { withFileSource } from '../disk.ts';
import { prepareFolder, unwritable, writeWhole } from '../write-whole.ts';

export interface Destinations {
  out?: string;
  saveModel?: string;
}

/** Only a model may be overwritten, so that a typo cannot destroy a table or a sample. */
async function checkModelPath(path: string): Promise<void> {
  const found = await stat(path).catch((error) =>
    error.code === 'ENOENT' ? null : unwritable(path)(error),
  );
  if (found?.isDirectory() || /(^|[\\/])$/.test(path)) {
    throw new InputError(
      `--save-model needs a file name, such as ${join(path, 'mine.bytelens-model')}.`,
    );
  }
  if (found && !(found.isFile() && (!found.size || (await withFileSource(path, isModelFile))))) {
    throw new InputError(
      `${path} exists and is not a Bytelens model, so it will not be replaced. Give --save-model another name.`,
    );
  }
  await prepareFolder(dirname(path), path);
}

export async function checkDestinations({ out, saveModel }: Destinations): Promise<void> {
  if (out === '') throw new InputError('--out needs a folder name.');
  // The folder is made first, so that a --save-model path that names it is refused.
  if (out !== undefined) await prepareFolder(out);
  if (saveModel !== undefined) await checkModelPath(saveModel);
}

/** The model is named after its file. An unusable model never replaces an earlier one. */
export async function saveTrainedModel(
  path: string,
  model: TrainedModel,
  whyUnusable?: string | null,
): Promise<void> {
  if (whyUnusable && (await stat(path).catch(() => null))?.size) {
    throw new InputError(`${path} was not replaced. ${whyUnusable}`);
  }
  const file = encodeModelFile({ ...model, name: parse(path).name });
  await writeWhole(path, new Uint8Array(await file.arrayBuffer()));
}

/** Tables as CSV and plots as SVG. One that would replace a file in `spared` gets a number. */
export async function saveFigures(
  folder: string,
  { finding, tables, plots }: LabResult,
  caption: string,
  spared: string[],
): Promise<void> {
  const resolved = (path: string): Promise<string> => realpath(path).catch(() => '');
  const taken = (await Promise.all(spared.map(resolved))).filter(Boolean);
  const save = async (title: string, extension: string, content: string): Promise<void> => {
    let path = join(folder, `${slug(title)}.${extension}`);
    for (let copy = 2; taken.includes(await resolved(path)); copy++) {
      path = join(folder, `${slug(title)}-${copy}.${extension}`);
    }
    await writeWhole(path, content);
  };
  for (const table of tables) await save(table.title, 'csv', labTableCsv(table, caption));
  for (const plot of [finding.chart, ...plots])
    await save(plot.title, 'svg', plotSvg(plot, caption));
}
