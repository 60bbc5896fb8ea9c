// Installs the service worker, and asks it questions.
import type { ServiceRequest } from './asset-cache.ts';

/** Resolves once a worker has finished installing, whether or not that went well. */
function settled(worker: ServiceWorker | null): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!worker || ['activated', 'redundant'].includes(worker.state)) resolve();
    };
    worker?.addEventListener('statechange', check);
    check();
  });
}

/** The active service worker, or null if none could be installed. */
export async function installServiceWorker(
  onUpdateReady: (update: ServiceWorker) => void,
): Promise<ServiceWorker | null> {
  const registration = await navigator.serviceWorker.register('./sw.js').catch(() => null);
  if (!registration) return null;
  const announce = (): void => {
    if (registration.waiting && registration.active) onUpdateReady(registration.waiting);
  };
  const watch = (): void => registration.installing?.addEventListener('statechange', announce);
  registration.onupdatefound = watch;
  watch();
  announce();
  // Registering a known worker does not look for a newer one. Offline, this fails harmlessly.
  if (registration.active) registration.update().catch(() => undefined);
  await settled(registration.active ?? registration.waiting ?? registration.installing);
  return registration.active;
}

export function ask(worker: ServiceWorker, request: ServiceRequest): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<boolean>) => resolve(data);
  });
}

/** Switches to a waiting update and reloads. False if another tab still uses the old version. */
export async function applyUpdate(update: ServiceWorker): Promise<boolean> {
  if (!(await ask(update, 'take-over'))) return false;
  await settled(update);
  location.reload();
  return true;
}
