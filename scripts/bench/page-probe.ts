// Measures time and memory from inside the page.
import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright';
import { largeFile } from './measure.ts';

const WARM_UP_BYTES = 10e6;
const SAMPLE_EVERY_MS = 100;

/** Milliseconds from the drop, measured inside the page. */
export interface Timings {
  /** The drop itself, from the start of the navigation. */
  dropped: number;
  verdict: number;

  /** The verdict is no longer provisional, and the exports work. */
  final: number;
  complete: number;
  /** The longest task on the page's thread, or 0 if none reached 50 ms. */
  longestTask: number;
}

// A string, because the TypeScript runner would add helpers that the page does not have.
const WATCH = `new Promise((resolve) => addEventListener('change', () => {
  const start = performance.now();
  const times = { dropped: start, longestTask: 0 };
  new PerformanceObserver((list) => {
    times.longestTask = Math.max(times.longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: 'longtask' });
  const stages = {
    verdict: () => document.querySelector('[role=status]').textContent,

    final: () => document.querySelector('.menu > button:enabled'),
    complete: () => stages.final() && !document.querySelector('progress[aria-label=Analysis]'),
  };
  const observer = new MutationObserver(() => {
    for (const [name, reached] of Object.entries(stages)) if (reached()) times[name] ??= performance.now() - start;
    if (times.complete) setTimeout(() => (observer.disconnect(), resolve(times)), 200);
  });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
}, { once: true, capture: true }))`;

export async function timeAnalysis(page: Page, paths: string | string[]): Promise<Timings> {
  const timings = page.evaluate<Timings>(WATCH);
  await page.locator('input[type=file]').setInputFiles(paths);
  return timings;
}

/** Private memory of all the browser's processes, in MB. Linux only. */
async function memoryMeter(page: Page): Promise<() => number> {
  const session = await (page.context().browser() as Browser).newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const kilobytes = (id: number): number => {
    try {
      const status = readFileSync(`/proc/${id}/status`, 'utf8');
      return [...status.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)].reduce(
        (sum, [, kB]) => sum + Number(kB),
        0,
      );
    } catch {
      // The process has ended.
      return 0;
    }
  };
  return () => processInfo.reduce((sum, { id }) => sum + kilobytes(id), 0) / 1000;
}

/** The result of `work`, and how far memory rose while it ran. */
export async function withPeakMemory<T>(page: Page, work: () => Promise<T>): Promise<[T, number]> {
  const read = await memoryMeter(page);
  const before = read();
  let peak = before;
  const timer = setInterval(() => (peak = Math.max(peak, read())), SAMPLE_EVERY_MS);
  try {
    return [await work(), peak - before];
  } finally {
    clearInterval(timer);
  }
}

export async function warmUp(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await page.getByText('Ready for offline use').waitFor();
  await timeAnalysis(page, await largeFile(WARM_UP_BYTES));
}
