import { defineConfig } from 'playwright/test';
import { chromiumOptions } from './scripts/browsers.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/tested-build.ts',
  // One at a time: packing rebuilds dist/, and software WebGPU wants every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { launchOptions: chromiumOptions() },
});
