// 7-Zip's worker. It is given its WebAssembly with each job, and makes no request.
import { runJob, type Job, type ScanLink } from '../src/formats/archive/seven-zip/job.ts';
import { CAN_SUSPEND } from '../src/formats/archive/seven-zip/program.ts';

let takeAnswer: (bytes: Uint8Array) => void;

const ask: ScanLink['ask'] = (question) =>
  new Promise((resolve) => {
    takeAnswer = resolve;
    postMessage(question);
  });

const link: ScanLink = {
  tell: (notice, transfer) => postMessage(notice, { transfer }),
  ask: CAN_SUSPEND ? ask : undefined,
};

onmessageerror = () => reportError(new Error('A job could not be read.'));
onmessage = ({ data }: MessageEvent<Job | Uint8Array>) => {
  if (data instanceof Uint8Array) takeAnswer(data);
  else runJob(data, link).catch(reportError);
};
