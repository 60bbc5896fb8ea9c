// Times the pictures and their texture.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright';
import { median } from 'simple-statistics';
import { build, type Rolldown } from 'vite';
import { chromiumOptions } from '../browsers.ts';
import { largeFile, printRace, pythonPeer } from './measure.ts';
import { timePictures } from './picture-work.ts';

/** The first warms up. */
const RUNS = 10;
/** About 100 MB, in whole kilobytes, which spares the peer any padding. */
const FILE_BYTES = 97_656 * 1024;

/** Bundled and minified, as the site's workers are. */
async function inChromium(path: string): Promise<number[]> {
  const entry = 'scripts/bench/picture-work.ts';
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, formats: ['iife'], name: 'work' } },
  })) as Rolldown.RolldownOutput[];
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    await page.setContent('<input type="file">');
    await page.addScriptTag({ content: output[0].code });
    await page.setInputFiles('input', path);
    return await page.evaluate(
      `document.querySelector('input').files[0].bytes().then((bytes) => work.timePictures(bytes, ${RUNS}))`,
    );
  } finally {
    await browser.close();
  }
}

export async function pictureSpeed(): Promise<void> {
  const path = await largeFile(FILE_BYTES);
  const warm = (times: number[]): number => median(times.slice(1));
  const theirs = warm(pythonPeer('pictures', new Array(RUNS).fill(path)));
  const ours = { Chromium: await inChromium(path), Node: timePictures(readFileSync(path), RUNS) };
  for (const [engine, times] of Object.entries(ours)) {
    printRace(
      `Pictures and entropy of 100 MB in ${engine}`,
      warm(times),
      'NumPy and Pillow',
      theirs,
    );
  }
}
