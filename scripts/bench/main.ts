// `npm run bench`: runs the benchmarks that are named.
import { execSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { Argument, program } from 'commander';

function runLongTests(spec: string): void {
  execSync(`npx playwright test --grep @long e2e/${spec}.spec.ts`, { stdio: 'inherit' });
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  parser: async () => (await import('./parser-speed.ts')).parserSpeed(),
  pictures: async () => (await import('./picture-speed.ts')).pictureSpeed(),
  networks: async () => (await import('./network-speed.ts')).networkSpeed(),
  behaviours: async () => (await import('./behaviour-speed.ts')).behaviourSpeed(),
  scan: async () => (await import('./scan-speed.ts')).scanSpeed(),
  'huge-list': async () => (await import('./page-speed.ts')).hugeList(),
  'file-sizes': async () => (await import('./page-speed.ts')).fileSizes(),
  'start-up': async () => (await import('./page-speed.ts')).startUp(),
  'drop-to-verdict': async () => (await import('./page-speed.ts')).dropToVerdict(),
  'many-files': async () => (await import('./page-speed.ts')).manyFiles(),
  webgpu: async () => (await import('./dawn.ts')).dawnEngines(),
  'webgpu-in-page': async () => runLongTests('backends'),
  'git-install': async () => runLongTests('install'),
  'archive-speed': async () => (await import('./archive-speed.ts')).archiveSpeed(),
  'archive-memory': async () => (await import('./archive-speed.ts')).archiveMemory(),
  'archive-in-page': async () => (await import('./archive-speed.ts')).archiveInPage(),
  'archive-agreement': async () => (await import('./archive-agreement.ts')).archiveAgreement(),
  hostile: async () => (await import('./hostile.ts')).hostileFiles(),
  fuzz: async () => (await import('../fuzz/fuzz.ts')).fuzzEverything(),
  'lab-scale': async () => (await import('./lab-scale.ts')).labScale(),
  packs: async () => (await import('./pack-speed.ts')).packSpeed(),
  'page-agreement': async () => (await import('./page-agreement.ts')).pageAgreement(),
  'pack-recall': async () => (await import('./pack-recall.ts')).packRecall(),
  'pack-agreement': async () => (await import('./rule-agreement.ts')).packAgreement(),
  'rule-agreement': async () => (await import('./rule-agreement.ts')).ruleAgreement(),
  'hash-agreement': async () => (await import('./hash-agreement.ts')).hashAgreement(),
  documents: async () => (await import('./documents.ts')).documents(),
  'mailed-files': async () => (await import('./mailed-files.ts')).mailedFiles(),
  'ordinary-mail': async () => (await import('./ordinary-mail.ts')).ordinaryMail(),
  'pefile-agreement': async () => (await import('./pefile-agreement.ts')).pefileAgreement(),
  'evidence-agreement': async () => (await import('./evidence-agreement.ts')).evidenceAgreement(),
  'whole-file-agreement': async () =>
    (await import('./whole-file-agreement.ts')).wholeFileAgreement(),
  'capa-agreement': async () => (await import('./capa-agreement.ts')).capaAgreement(),
  'native-agreement': async () => (await import('./native-agreement.ts')).nativeAgreement(),
  'code-agreement': async () => (await import('./code-agreement.ts')).codeAgreement(),
  'whole-file-signing': async () => (await import('./whole-file-signing.ts')).wholeFileSigning(),
  'toolchain-agreement': async () =>
    (await import('./toolchain-agreement.ts')).toolchainAgreement(),
  'installer-agreement': async () =>
    (await import('./installer-agreement.ts')).installerAgreement(),
  'signature-agreement': async () =>
    (await import('./signature-agreement.ts')).signatureAgreement(),
};

const names = program
  .name('npm run bench --')
  .description('Long runs. docs/performance.md says what each needs.')
  .addArgument(new Argument('[name...]', 'all, if none is named').choices(Object.keys(BENCHMARKS)))
  .parse().args;

if (names.length === 1) {
  console.log(`\n${names[0]}`);
  await BENCHMARKS[names[0]]();
} else {
  // A process for each: once Playwright is loaded, every promise is slower.
  for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
    const [code] = await once(fork(process.argv[1], [name]), 'exit');
    if (code !== 0) process.exitCode = 1;
  }
}
