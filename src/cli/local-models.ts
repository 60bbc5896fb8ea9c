// The models of a scan on the command line.
import type { HostChecks } from '../scan/checks.ts';
import { naming } from '../common/errors.ts';
import { customLoader } from '../lab/custom-model.ts';
import { decodeModelFile } from '../lab/model-file.ts';
import { loadDetector } from '../models/detector/detector.ts';
import { loadFamilyModel } from '../models/family/family.ts';
import { Runtime, type ModelLoader } from '../ml/runtime.ts';
import { withFileSource } from './disk.ts';
import { shippedModels } from './model-files.ts';
import './qr-engine.ts';

function runtimeOf<Input, Output>(load: ModelLoader<Input, Output>): Runtime<Input, Output> {
  return new Runtime(load, { files: shippedModels });
}

async function customModel(path: string): Promise<Partial<HostChecks>> {
  const model = await withFileSource(path, decodeModelFile);
  const runtime = runtimeOf(customLoader<unknown, never>(model));
  // A model that the user named must work; it is not skipped file by file.
  await runtime.warm();
  return {
    [model.kind === 'family' ? 'resemble' : 'secondOpinion']: (input: unknown) =>
      runtime.predict(input),
  };
}

/** The shipped models in this process, with the user's own in their places. */
export async function localModels(modelFiles: string[] = []): Promise<HostChecks> {
  const [detector, family] = [runtimeOf(loadDetector), runtimeOf(loadFamilyModel)];
  const models: HostChecks = {
    judge: (header) => detector.predict(header),
    wholeFileFiles: () => shippedModels,
    resemble: (input) => family.predict(input),
  };
  for (const path of modelFiles) Object.assign(models, await customModel(path).catch(naming(path)));
  return models;
}
