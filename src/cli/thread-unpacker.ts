// Runs 7-Zip under Node, in threads that start when first needed and never hold the process open.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { MessageChannel, Worker, type WorkerOptions } from 'node:worker_threads';
import {
  Unpacker,
  type UnpackHost,
  type UnpackWorker,
} from '../formats/archive/seven-zip/unpacker.ts';
import { BUNDLE_FOLDER } from './paths.ts';
import type { UnpackThreadData } from './unpack-thread.ts';

const isBundled = import.meta.env?.PROD;
const { resolve } = createRequire(import.meta.url);

function startThread(options: WorkerOptions): Worker {
  if (isBundled) return new Worker(`${BUNDLE_FOLDER}/unpack-thread.js`, options);
  // Tests and scripts run the source, which a thread can load only through tsx.
  const files = [resolve('tsx/cjs'), resolve('./unpack-thread.ts')];
  const code = files.map((file) => `require(${JSON.stringify(file)});`).join('');
  return new Worker(code, { ...options, eval: true, execArgv: [] });
}

function startWorker(): UnpackWorker {
  const { port1, port2 } = new MessageChannel();
  const workerData: UnpackThreadData = {
    port: port2,
    sent: new Int32Array(new SharedArrayBuffer(4)),
  };
  const thread = startThread({ workerData, transferList: [port2] });
  let listener: Parameters<UnpackWorker['listen']>[0];
  port1.on('message', (message) => listener(message)).unref();
  thread.on('error', (error) => listener(error)).unref();
  return {
    post(message, transfer) {
      port1.postMessage(message, transfer);
      Atomics.add(workerData.sent, 0, 1);
      Atomics.notify(workerData.sent, 0);
    },
    listen: (next) => (listener = next),
    end: () => void thread.terminate(),
  };
}

export const threadHost: UnpackHost = {
  compile: async () =>
    WebAssembly.compile(
      await readFile(isBundled ? `${BUNDLE_FOLDER}/7zz.wasm` : resolve('7z-wasm/7zz.wasm')),
    ),
  startWorker,
  canWait: true,
};

/** One for each thread that scans. */
export const threadUnpacker = new Unpacker(threadHost);
