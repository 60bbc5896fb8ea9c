// Lists the built files that the service worker caches.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Asset } from '../../src/app/browser/asset-cache.ts';

const MODEL_FILE = /^models\/([^/]+)\/(manifest\.json|weights\.bin)$/;
const TOOL_FILE = /^assets\/(lab|rules|yara|code|iced)[-_]|^packs\//;
/** Needed only online, or (dot files) not served by every host. */
const NOT_SAVED = /^(sw\.js|screenshots\/)|(^|\/)\./;

function tierOf(path: string): Asset['tier'] {
  const model = MODEL_FILE.exec(path)?.[1];
  if (!model) return TOOL_FILE.test(path) ? 'tools' : 'shell';
  return /^(detector|whole-file)/.test(model) ? 'detector' : 'networks';
}

/** The files below a site's root that offline use needs, each with its hash. */
export function listAssets(root: string): Asset[] {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !NOT_SAVED.test(path))
    .sort()
    .map((path) => {
      const content = readFileSync(join(root, path));
      const integrity = `sha256-${createHash('sha256').update(content).digest('base64')}`;
      return { path, bytes: content.length, integrity, tier: tierOf(path) };
    });
}
