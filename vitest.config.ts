import { defineConfig } from 'vitest/config';

/** These load every reader and change no module's state, so they share their modules. That saves a minute. */
const READERS = ['src/{authenticode,code,formats,report,samples,scan,verdict}/**/*.test.ts'];
const TIMEOUTS = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'readers', include: READERS, isolate: false, ...TIMEOUTS } },
      {
        test: {
          name: 'others',
          include: ['{src,training,scripts}/**/*.test.ts'],
          exclude: READERS,
          ...TIMEOUTS,
        },
      },
    ],
    globalSetup: 'scripts/build/kernels.ts',
  },
});
