import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'e2e/**'];
const NODE = { group: ['node:*'], message: 'This layer also runs in the browser.' };
const TFJS = {
  regex: '^@tensorflow/(?!.*\\.wasm\\?url$)',
  message: 'Only src/models imports tfjs.',
};
const PLATFORM_GLOBALS = ['window', 'document', 'navigator', 'self', 'fetch', 'process', 'Buffer'];

function layers(names, options = {}) {
  return {
    group: names.map((name) => `**/${name}/**`),
    message: 'Imports run one way: workers, cli, scripts -> lab -> models -> core.',
    ...options,
  };
}

function forbid(files, patterns, rules = {}) {
  return {
    files,
    ignores: TESTS,
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], ...rules },
  };
}

const portable = { 'no-restricted-globals': ['error', ...PLATFORM_GLOBALS] };
const OUTER = ['app', 'cli', 'workers', 'scripts'];

export default defineConfig(
  globalIgnores(['dist', '.cache', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['src/app/**'], ...reactHooks.configs.flat.recommended },
  forbid(['src/core/**'], [NODE, TFJS, layers(['models', 'lab', ...OUTER])], portable),
  forbid(['src/models/**'], [NODE, layers(['lab', ...OUTER])], portable),
  forbid(['src/lab/**'], [NODE, TFJS, layers(OUTER)], portable),
  forbid(['src/cli/**', 'scripts/**', 'workers/**'], [TFJS]),
  forbid(
    ['src/app/**'],
    [NODE, TFJS, layers(['models', 'lab', 'cli'], { allowTypeImports: true })],
  ),
);
