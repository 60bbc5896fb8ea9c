import { Argument, program } from 'commander';

const BENCHMARKS: Record<string, () => Promise<void>> = {
  'pefile-agreement': async () => (await import('./pefile-agreement.ts')).pefileAgreement(),
};

const names = program
  .name('npm run bench --')
  .description('Long runs. docs/performance.md says what each needs.')
  .addArgument(new Argument('[name...]', 'all, if none is named').choices(Object.keys(BENCHMARKS)))
  .parse().args;

for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
  console.log(`\n${name}`);
  await BENCHMARKS[name]();
}
