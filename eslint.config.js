import { dirname, relative, resolve, sep } from 'node:path';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'src/testing/scan-bytes.ts', 'e2e/**'];
const NODE = { group: ['node:*'], message: 'This layer also runs in the browser.' };
const TFJS = { regex: '^@tensorflow/(?!.*\\.wasm\\?url$)', message: 'Only src/ml imports tfjs.' };
const HASHES = { group: ['hash-wasm'], message: 'Use src/bytes/hash.ts, which says why.' };
const PLATFORM_GLOBALS = [
  'window',
  'document',
  'navigator',
  'self',
  'fetch',
  'process',
  'Buffer',
  'crypto',
];

const inSource = (names) => names.split(' ').map((name) => `src/${name}`);
/** These use neither the DOM nor Node. */
const PORTABLE = inSource(
  'common bytes authenticode formats code features checks verdict report ml models scan samples testing lab',
);
/** A layer takes code and types only from those before it. */
const LAYERS = [
  ...PORTABLE,
  'src/app/browser',
  'workers',
  ...inSource('app/workers app/state app/views cli'),
  'training',
  'scripts',
];
/** The page reaches this code through workers, which keeps its own bundle small. */
const BEHIND_WORKERS = /^(workers|src\/(ml|models|lab(?!\/plots)))\//;

const fromRoot = (path) => relative(import.meta.dirname, path).replaceAll(sep, '/');
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

// Compares resolved paths, as folders of one name (bytes, workers, lab) lie in several layers.
const oneWay = {
  create(context) {
    const own = fromRoot(context.filename);
    function check({ source, importKind }) {
      if (!/^\.[^?]*$/.test(source?.value)) return;
      const target = fromRoot(resolve(dirname(context.filename), source.value));
      const refuse = (message) => context.report({ node: source, message });
      if (layerOf(own) >= 0 && layerOf(target) > layerOf(own)) {
        refuse(`${target} is in a later layer.`);
      } else if (
        importKind !== 'type' &&
        own.startsWith('src/app/') &&
        BEHIND_WORKERS.test(target)
      ) {
        refuse(`The page may take only types from ${target}.`);
      }
    }
    return {
      ImportDeclaration: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

function forbid(folders, patterns, rules = {}) {
  return {
    files: folders.map((folder) => `${folder}/**`),
    ignores: [...TESTS, 'src/bytes/hash.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }], ...rules },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'kernels/built', '.cache', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { layers: { rules: { 'one-way': oneWay } } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'layers/one-way': 'error',
    },
  },
  // AssemblyScript has whole numbers of 64 bits.
  { files: ['kernels/**'], rules: { 'no-loss-of-precision': 'off' } },
  { files: ['src/app/**'], ...reactHooks.configs.flat.recommended },
  forbid(PORTABLE, [NODE, TFJS, HASHES], {
    'no-restricted-globals': ['error', ...PLATFORM_GLOBALS],
  }),
  forbid(['src/ml'], [NODE, HASHES]),
  forbid(['src/app'], [NODE, TFJS]),
  forbid(['src/cli', 'workers', 'training', 'scripts'], [TFJS]),
);
