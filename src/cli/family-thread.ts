// The thread that loads the image networks while a single program is still being read.
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import type { Family, FamilyInput } from '../checks/models/answers.ts';
import { Runtime } from '../ml/runtime.ts';
import { loadFamilyModel } from '../models/family/family.ts';
import { shippedModels } from './model-files.ts';
import './native-hashes.ts';

const runtime = new Runtime(loadFamilyModel, { files: shippedModels });
// If this fails, the prediction tries again and says why.
runtime.preload().catch(() => undefined);

const resemble = (input: FamilyInput): Promise<Family> => runtime.predict(input);

export type FamilyThread = typeof resemble;
expose(resemble, workerData.port);
