import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { listAssets } from './scripts/build/assets.ts';

// The site. scripts/build/main.ts builds it, then its service worker and the command line.
export default defineConfig({
  base: './',
  plugins: [
    react(),
    {
      name: 'pin-models',
      config: ({ publicDir }) => {
        const models = listAssets(publicDir || 'public').filter(({ tier }) => tier !== 'shell');
        return { define: { __MODEL_ASSETS__: JSON.stringify(models) } };
      },
    },
  ],
  // Each worker must be one self-contained script, because it is started from a blob.
  worker: { format: 'iife' },
  build: {
    outDir: 'dist/site',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { pluginTimings: false } },
    license: { fileName: 'licenses.txt' },
  },
});
