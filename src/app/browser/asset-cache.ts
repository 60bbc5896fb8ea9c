// Shared by the page and the service worker. Entries are keyed by content, so two versions of
// Bytelens can share the cache without mixing, and an unchanged file is never fetched twice.

export interface Asset {
  /** Below the site's root. */
  path: string;
  bytes: number;
  /** `sha256-` and the hash in base 64. */
  integrity: string;
  /**
   * Saved in this order. The page itself loads `detector` and `networks`; the service worker serves
   * the `shell` and the `tools` that only the Lab and the rules need.
   */
  tier: 'shell' | 'detector' | 'networks' | 'tools';
}

/** A download slower than this, after its first minute, has stalled. */
const SLOWEST_BYTES_PER_MS = 5;

export const downloadDeadline = (bytes: number): AbortSignal =>
  AbortSignal.timeout(Math.round(60_000 + bytes / SLOWEST_BYTES_PER_MS));

async function integrityOf(blob: Blob): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', await blob.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

export class AssetCache {
  /** `root` is the site's URL, with its closing slash. */
  constructor(readonly root: string) {}

  urlOf({ path }: Asset): string {
    return new URL(path, this.root).href;
  }

  /** The saved copy, or null if it is missing or damaged. */
  async read(asset: Asset): Promise<Blob | null> {
    try {
      const blob = await (await (await this.open()).match(this.keyOf(asset)))?.blob();
      return blob && (await integrityOf(blob)) === asset.integrity ? blob : null;
    } catch {
      // Storage is blocked, or the entry cannot be read: either way it has to be downloaded.
      return null;
    }
  }

  /** The browser checks the hash, so a cut or changed download is an error and is never saved. */
  async download(asset: Asset): Promise<Blob> {
    const { integrity, bytes } = asset;
    const options = { integrity, cache: 'no-cache', signal: downloadDeadline(bytes) } as const;
    return (await fetch(this.urlOf(asset), options)).blob();
  }

  async save(asset: Asset, blob: Blob): Promise<void> {
    await (await this.open()).put(this.keyOf(asset), new Response(blob));
  }

  /** The saved copy, repaired from the network if need be. */
  async obtain(asset: Asset, onSaveError: (error: unknown) => void): Promise<Blob> {
    const saved = await this.read(asset);
    if (saved) return saved;
    const blob = await this.download(asset);
    await this.save(asset, blob).catch(onSaveError);
    return blob;
  }

  async holdsAll(assets: Asset[]): Promise<boolean> {
    const keys = await this.keys();
    return assets.every((asset) => keys.includes(this.keyOf(asset)));
  }

  async holdsAnyVersionOf(assets: Asset[]): Promise<boolean> {
    const keys = await this.keys();
    return assets.some((asset) => keys.some((key) => key.startsWith(`${this.urlOf(asset)}?`)));
  }

  async keepOnly(assets: Asset[]): Promise<void> {
    const wanted = new Set(assets.map((asset) => this.keyOf(asset)));
    const cache = await this.open();
    for (const key of await this.keys()) if (!wanted.has(key)) await cache.delete(key);
  }

  private async keys(): Promise<string[]> {
    return (await (await this.open()).keys()).map(({ url }) => url);
  }

  private keyOf(asset: Asset): string {
    return `${this.urlOf(asset)}?${encodeURIComponent(asset.integrity)}`;
  }

  /** Named by the root, because several copies may share an origin. */
  private async open(): Promise<Cache> {
    return caches.open(`bytelens ${this.root}`);
  }
}

/** What the page can ask the service worker. */
export type ServiceRequest = 'is-complete' | 'take-over';
