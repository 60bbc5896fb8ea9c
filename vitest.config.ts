import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,training,scripts}/**/*.test.ts'],
    globalSetup: 'scripts/build/kernels.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
