// Starts, calls and ends one thread of the command line.
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { wrap, type Endpoint, type Remote } from 'comlink';
import { WORKER_DIED, WorkerCalls } from '../common/worker-calls.ts';
import { BUNDLE_FOLDER } from './paths.ts';

/** A thread whose calls fail, instead of hanging, when it dies. It answers on `workerData.port`. */
export class ThreadHandle<Api> {
  private readonly thread: Worker;
  private readonly api: Remote<Api>;
  private readonly calls = new WorkerCalls();

  constructor(name: string, data: object = {}, ports: MessagePort[] = []) {
    const { port1, port2 } = new MessageChannel();
    this.thread = new Worker(`${BUNDLE_FOLDER}/${name}.js`, {
      workerData: { ...data, port: port2 },
      transferList: [port2, ...ports],
    });
    this.api = wrap<Api>(port1 as unknown as Endpoint);
    for (const event of ['error', 'exit']) this.thread.on(event, () => this.calls.end(WORKER_DIED));
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return this.calls.make(() => use(this.api));
  }

  end(): void {
    void this.thread.terminate();
  }
}
