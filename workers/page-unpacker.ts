// Runs 7-Zip in the browser, in workers that a scan worker starts and that end with it.
import { CAN_SUSPEND } from '../src/formats/archive/seven-zip/program.ts';
import {
  Unpacker,
  type UnpackerFiles,
  type UnpackWorker,
} from '../src/formats/archive/seven-zip/unpacker.ts';

function startWorker(url: string): UnpackWorker {
  const worker = new Worker(url, { name: 'unpack' });
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    listen(listener) {
      worker.onmessage = ({ data }) => listener(data);
      worker.onerror = (event) => {
        // Left alone, the error would end the scan worker too.
        event.preventDefault();
        listener(new Error('The unpacker stopped unexpectedly.'));
      };
    },
    end: () => worker.terminate(),
  };
}

export function pageUnpacker({ script, wasm }: UnpackerFiles): Unpacker {
  // From a blob, so that it inherits the page's Content-Security-Policy.
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return new Unpacker({
    compile: async () => WebAssembly.compile(await wasm.arrayBuffer()),
    startWorker: () => startWorker(url),
    canWait: CAN_SUSPEND,
  });
}
