// Chromium is a must. Tests that need Firefox or 7-Zip skip where those cannot be installed.
import { execSync } from 'node:child_process';
import which from 'which';
import { findChromium, findFirefox } from './browsers.ts';

const run = (command: string): unknown => execSync(command, { stdio: 'inherit' });
const has = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

const debianPackages = {
  chromium: findChromium(),
  'firefox-esr': findFirefox(),
  'p7zip-full': has('7z'),
};
const missing = Object.entries(debianPackages).flatMap(([name, found]) => (found ? [] : [name]));

if (missing.length > 0 && process.getuid?.() === 0 && has('apt-get')) {
  run(`apt-get update && apt-get install -y --no-install-recommends ${missing.join(' ')}`);
} else if (!debianPackages.chromium) {
  run('npx playwright install chromium');
}
