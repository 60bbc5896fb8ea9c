import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { ruleEngine } from '../core/rules/engine.ts';

expose(ruleEngine, workerData as MessagePort);
