// 7-Zip's thread. It sleeps while it waits for the scan, even in the middle of a command.
import { receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import { runJob, type Job, type ScanLink } from '../formats/archive/seven-zip/job.ts';

export interface UnpackThreadData {
  port: MessagePort;
  /** Counts the messages sent to the port, so that the thread can sleep until the next. */
  sent: Int32Array;
}

const { port, sent } = workerData as UnpackThreadData;

function receive(): Uint8Array {
  for (;;) {
    const seen = Atomics.load(sent, 0);
    const received = receiveMessageOnPort(port);
    if (received) return received.message;
    Atomics.wait(sent, 0, seen);
  }
}

const link: ScanLink = {
  tell: (notice, transfer) => port.postMessage(notice, transfer),
  ask(question) {
    port.postMessage(question);
    return receive();
  },
};

port.on('message', (job: Job) => void runJob(job, link));
