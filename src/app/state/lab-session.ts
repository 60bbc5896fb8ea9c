// A Lab worker that holds one data set. If the worker is ended or dies, the next use reads it again.
import { proxy, type Remote } from 'comlink';
import type { LabContents, LabWorker } from '../../../workers/lab.ts';
import type { OnProgress } from '../../lab/result.ts';
import { startLabWorker, type LabHandle } from './lab-worker.ts';

export type LabTask<T> = (api: Remote<LabWorker>, onProgress: OnProgress) => Promise<T>;

interface OpenedSession {
  worker: LabHandle;
  contents: LabContents;
}

export class LabSession {
  private controller = new AbortController();
  private opened: Promise<OpenedSession> | null = null;

  constructor(private readonly read: LabTask<LabContents>) {}

  open(onProgress: OnProgress): Promise<OpenedSession> {
    return (this.opened ??= startLabWorker(this.controller.signal).then(async (worker) => ({
      worker,
      contents: await worker.call((api) => this.read(api, proxy(onProgress))),
    })));
  }

  async ask<T>(task: LabTask<T>, onProgress: OnProgress): Promise<T> {
    const { signal } = this.controller;
    let { worker } = await this.open(onProgress);
    if (worker.ended && !signal.aborted) {
      // The worker died while idle.
      this.opened = null;
      ({ worker } = await this.open(onProgress));
    }
    return worker.call((api) => task(api, proxy(onProgress)));
  }

  endWorker(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.opened = null;
  }
}
