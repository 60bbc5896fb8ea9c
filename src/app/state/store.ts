// The small store behind all shared state.
import { useSyncExternalStore } from 'react';

/** State that outlives any view, such as a running analysis. */
export class Store<T extends object> {
  private readonly listeners = new Set<() => void>();

  constructor(public state: T) {}

  set(state: T): void {
    this.state = state;
    this.listeners.forEach((listener) => listener());
  }

  update(change: Partial<T>): void {
    this.set({ ...this.state, ...change });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useStore<T extends object>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, () => store.state);
}
