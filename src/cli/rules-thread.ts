import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { ruleEngine } from '../checks/rules/engine.ts';

expose(ruleEngine, workerData as MessagePort);
