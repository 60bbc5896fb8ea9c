// Times the image networks against a reference runtime.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { shippedModels } from '../../src/cli/model-files.ts';
import { NETWORK_IDS, loadNetwork, NETWORKS } from '../../src/ml/networks/network.ts';
import { referencePicture } from '../../src/ml/networks/reference-picture.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { printRace, PYTHON, SCRATCH, raceMilliseconds } from './measure.ts';

const RUNS = 31;
const PEER = 'onnxruntime-web@1.22.0';
const FOLDER = `${SCRATCH}/onnx`;
const SHAPE = [1, 3, 224, 224];

/** The peer is large and only this benchmark needs it, so it is no dependency of the project. */
function preparePeer(): void {
  if (NETWORK_IDS.every((id) => existsSync(`${FOLDER}/${id}.onnx`))) return;
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('npm', ['install', '--ignore-scripts', '--prefix', FOLDER, PEER], {
    stdio: 'inherit',
  });
  execFileSync(PYTHON, ['-B', 'scripts/reference/onnx_export.py', FOLDER], { stdio: 'inherit' });
}

/** Both on WebAssembly SIMD with one thread, in Node, which has Chromium's engine. */
export async function networkSpeed(): Promise<void> {
  preparePeer();
  const ort = await import(
    pathToFileURL(`${FOLDER}/node_modules/onnxruntime-web/dist/ort.node.min.mjs`).href
  );
  ort.env.wasm.numThreads = 1;
  await startWasm();
  const picture = referencePicture(0);
  const x = new ort.Tensor(
    Float32Array.from({ length: 3 * picture.pixels.length }, Math.random),
    SHAPE,
  );
  for (const id of NETWORK_IDS) {
    const network = await loadNetwork(shippedModels, id);
    const session = await ort.InferenceSession.create(readFileSync(`${FOLDER}/${id}.onnx`));
    const [ours, theirs] = await raceMilliseconds(
      RUNS,
      () => network.predict([picture]),
      () => session.run({ x }),
    );
    printRace(NETWORKS[id].title, ours, PEER, theirs);
  }
}
