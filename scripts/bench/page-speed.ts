// Times the page: its start, large files and long lists.
import { execFileSync } from 'node:child_process';
import { median } from 'simple-statistics';
import { formatSize } from '../../src/common/format.ts';
import { withApp } from '../open-app.ts';
import { corpusSample, largeFile, milliseconds, printRace } from './measure.ts';
import { timeAnalysis, warmUp, withPeakMemory, type Timings } from './page-probe.ts';

const SIZES = [10e6, 100e6, 1e9, 5 * 2 ** 30];
const RACED_SIZE = 1e9;
const BATCH_SIZES = [250, 1000];
const BATCH_MAX_BYTES = 2e6;
const DROPS_STEP = 250;
const HUGE_LIST = 100_000;

export async function fileSizes(): Promise<void> {
  await withApp(async (page, url) => {
    await warmUp(page, url);
    for (const size of SIZES) {
      const path = await largeFile(size);
      const [times, extra] = await withPeakMemory(page, () => timeAnalysis(page, path));
      const [verdict, final, family, longest] = [
        times.verdict,
        times.final,
        times.complete - times.final,
        times.longestTask,
      ].map(Math.round);
      console.log(
        `${formatSize(size)}: verdict ${verdict} ms, final verdict ${final} ms, families ${family} ms, longest task over 50 ms: ${longest || 'none'}, extra memory ${extra.toFixed(0)} MB`,
      );
      if (size !== RACED_SIZE) continue;
      const theirs = await milliseconds(() =>
        ['md5sum', 'sha1sum', 'sha256sum'].map((tool) => execFileSync(tool, [path])),
      );
      printRace('  The final verdict', times.final, 'md5sum, sha1sum and sha256sum', theirs);
    }
  });
}

export async function startUp(): Promise<void> {
  const path = await largeFile(SIZES[0]);
  await withApp(async (page, url) => {
    for (const start of ['Cold', 'Warm']) {
      await page.goto(url);
      const { dropped, verdict } = await timeAnalysis(page, path);
      const time = dropped + verdict;
      console.log(`${start} start to the first verdict: ${time.toFixed(0)} ms`);
      await page.getByText('Ready for offline use').waitFor();
      await page.goto('about:blank');
    }
  });
}

export async function dropToVerdict(): Promise<void> {
  await withApp(async (page, url) => {
    await warmUp(page, url);
    const all: Timings[] = [];
    for (const path of corpusSample(DROPS_STEP, BATCH_MAX_BYTES))
      all.push(await timeAnalysis(page, path));
    const [final, complete] = (['final', 'complete'] as const).map((key) =>
      median(all.map((times) => times[key])).toFixed(0),
    );
    console.log(
      `${all.length} programs, one at a time, at the median: final verdict ${final} ms, families ${complete} ms`,
    );
  });
}

export async function manyFiles(): Promise<void> {
  await withApp(async (page, url) => {
    await warmUp(page, url);
    for (const count of BATCH_SIZES) {
      const files = corpusSample(4, BATCH_MAX_BYTES).slice(0, count);
      const [times, extra] = await withPeakMemory(page, () => timeAnalysis(page, files));
      console.log(
        `${files.length} files: ${(times.complete / 1000).toFixed(1)} s, longest task over 50 ms: ${times.longestTask || 'none'}, extra memory ${extra.toFixed(0)} MB`,
      );
    }
  });
}

// A string, as in page-probe.ts. The files are made in the page, which leaves the browser's picker out.
const DROP_MANY = `(async () => {
  const files = Array.from({ length: ${HUGE_LIST} }, (_, i) => new File([String(i).padStart(8)], i + '.txt'));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' });
  const start = performance.now();
  dispatchEvent(Object.assign(new Event('drop'), { dataTransfer: { types: ['Files'], items: [], files } }));
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (!document.querySelector('.menu > button:enabled'));
  return { seconds: (performance.now() - start) / 1000, long: tasks.length, longest: Math.max(0, ...tasks) };
})()`;

export async function hugeList(): Promise<void> {
  await withApp(async (page, url) => {
    await page.goto(url);
    await page.getByText('Ready for offline use').waitFor();
    const { seconds, long, longest } = await page.evaluate<Record<string, number>>(DROP_MANY);
    console.log(
      `${HUGE_LIST} tiny files: ${seconds.toFixed(0)} s, ${long} tasks over 50 ms, the longest ${longest} ms`,
    );
  });
}
