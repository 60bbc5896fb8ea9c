// Opens the built page in Chromium, for scripts that drive it.
import { once } from 'node:events';
import { spawn } from 'node:child_process';
import { chromium, type Page } from 'playwright';
import { chromiumOptions } from './browsers.ts';

export async function serveBuild(): Promise<{ url: string; stop(): void }> {
  const server = spawn(process.execPath, ['dist/cli/bytelens.js', 'serve', '--port', '0']);
  const [greeting] = await once(server.stdout, 'data');
  return { url: /http:\S+/.exec(greeting)?.[0] ?? '', stop: () => server.kill() };
}

/** Serves the built site, and hands `use` a Chromium page that is not yet at its URL. */
export async function withApp<T>(use: (page: Page, url: string) => Promise<T>): Promise<T> {
  const [server, browser] = await Promise.all([serveBuild(), chromium.launch(chromiumOptions())]);
  try {
    return await use(await browser.newPage(), server.url);
  } finally {
    await browser.close();
    server.stop();
  }
}

/** Chooses a file, and waits until its report is complete. */
export async function analyzeIn(page: Page, path: string): Promise<void> {
  await page.locator('input[type=file]').setInputFiles(path);
  await page
    .getByRole('button', { name: 'Export', exact: true })
    .click({ trial: true, timeout: 0 });
  await page
    .getByRole('progressbar', { name: 'Analysis' })
    .waitFor({ state: 'detached', timeout: 0 });
}
