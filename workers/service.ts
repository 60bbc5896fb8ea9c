// Serves the saved app. It sees requests for the build's own files and nothing of an analysed file.
import { AssetCache, type Asset, type ServiceRequest } from '../src/app/browser/asset-cache.ts';

/** Written in by the build. */
declare const __SITE_ASSETS__: Asset[];

/** The service worker library's types clash with the DOM's, so the little used here is spelt out. */
interface ServiceEvent extends MessageEvent<ServiceRequest> {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
};

const DAMAGED =
  'The saved copy of Bytelens is damaged or incomplete. Connect to its site and reload this page to repair it.';

const root = self.registration.scope;
const cache = new AssetCache(root);
const assets = __SITE_ASSETS__;
const inTiers = (...tiers: Asset['tier'][]): Asset[] =>
  assets.filter(({ tier }) => tiers.includes(tier));
const served = inTiers('shell', 'tools');

async function saveAll(wanted: Asset[]): Promise<void> {
  for (const asset of wanted) {
    if (!(await cache.read(asset))) await cache.save(asset, await cache.download(asset));
  }
}

/** An update brings its networks along if the user had the old ones, so it works offline at once. */
async function install(): Promise<void> {
  const hadNetworks =
    self.registration.active && (await cache.holdsAnyVersionOf(inTiers('networks')));
  await saveAll(hadNetworks ? assets : inTiers('shell', 'detector'));
}

async function activate(): Promise<void> {
  await cache.keepOnly(assets);
  await self.clients.claim();
}

const ANSWERS: Record<ServiceRequest, () => Promise<boolean>> = {
  async 'is-complete'() {
    await saveAll(served);
    return cache.holdsAll(assets);
  },
  /** Only for the last open tab, so that no other tab's work loses its files. */
  async 'take-over'() {
    const tabs = await self.clients.matchAll({ includeUncontrolled: true });
    const alone = tabs.filter(({ url }) => url.startsWith(root)).length <= 1;
    if (alone) void self.skipWaiting();
    return alone;
  },
};

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));

self.addEventListener('message', (event) => {
  const answer = ANSWERS[event.data]().catch(() => false);
  event.waitUntil(answer.then((result) => event.ports[0].postMessage(result)));
});

self.addEventListener('fetch', (event) => {
  const url = event.request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  const asset = served.find((known) => cache.urlOf(known) === url);
  if (!asset || event.request.method !== 'GET') return;
  event.respondWith(
    cache
      .obtain(asset, () => undefined)
      .then((blob) => new Response(blob))
      // The site may have moved on to a version whose page this worker does not know.
      .catch(() => fetch(event.request))
      .catch(() => new Response(DAMAGED, { status: 503 })),
  );
});
