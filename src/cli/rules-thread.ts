// The thread in which YARA-X runs.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { ruleService } from '../checks/rules/service.ts';
import { printable } from '../common/printable.ts';
import './native-hashes.ts';

const STDERR = 2;

// Rules print through YARA's console module, and the standard output belongs to the reports.
console.log = (message) => writeSync(STDERR, `${printable(String(message))}\n`);

expose(ruleService, workerData.port);
