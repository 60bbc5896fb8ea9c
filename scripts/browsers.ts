// Finds the browsers that tests and benchmarks drive.
import type { LaunchOptions } from 'playwright';
import which from 'which';

function onPath(names: string[]): string | undefined {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

export function findChromium(): string | undefined {
  return process.env.CHROMIUM ?? onPath(['chromium', 'chromium-browser', 'google-chrome']);
}

export function findFirefox(): string | undefined {
  return process.env.FIREFOX ?? onPath(['firefox-esr', 'firefox']);
}

/** Without a path, Playwright uses the browser that it installed. */
export function chromiumOptions(): LaunchOptions {
  return { executablePath: findChromium(), channel: 'chromium', args: ['--enable-unsafe-webgpu'] };
}
