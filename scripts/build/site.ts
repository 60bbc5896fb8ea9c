// Builds the static site.
import { build } from 'vite';
import { listAssets } from './assets.ts';

/** Builds the page and its workers, then a service worker that knows each file's hash. */
export async function buildSite(outDir: string, publicDir = 'public'): Promise<void> {
  await build({ publicDir, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define: { __SITE_ASSETS__: JSON.stringify(listAssets(outDir)) },
    build: {
      outDir,
      emptyOutDir: false,
      lib: {
        entry: 'workers/service.ts',
        formats: ['iife'],
        name: 'service',
        fileName: () => 'sw.js',
      },
    },
  });
}
