import { defineConfig } from 'playwright/test';
import { chromiumOptions } from './scripts/browsers.ts';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/tested-build.ts',
  // One test alone leaves a third of two cores idle.
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { launchOptions: chromiumOptions(), actionTimeout: 60_000 },
});
