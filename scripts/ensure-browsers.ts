import { execSync } from 'node:child_process';
import which from 'which';
import { findChromium, findFirefox } from './browsers.ts';

const run = (command: string): unknown => execSync(command, { stdio: 'inherit' });
const canUseApt = process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true });
const missing = [!findChromium() && 'chromium', !findFirefox() && 'firefox-esr'].filter(Boolean);

if (missing.length > 0 && canUseApt) {
  run(`apt-get update && apt-get install -y --no-install-recommends ${missing.join(' ')}`);
} else if (!findChromium()) {
  run('npx playwright install chromium');
}
