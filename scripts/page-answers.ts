// Checks files in the page, in Chromium or Firefox, to compare its answers with the command line's.
import { setTimeout } from 'node:timers/promises';
import puppeteer, { type ElementHandle, type Page } from 'puppeteer-core';
import { chromium } from 'playwright';
import type { Report } from '../src/report/report.ts';
import { findChromium, findFirefox } from './browsers.ts';

export const BROWSERS = ['chrome', 'firefox'] as const;
const [POLL_MS, STALLED_MS] = [500, 90_000];

/** By the file's name, all of a report that has a bearing on the answer. */
export function answersOf(reports: Report[]): Record<string, unknown> {
  const answers = reports.map(
    ({ file, verdict, findings, gaps, indicators, packs, rules, facts }) => {
      // The header detector's last digits depend on the engine that runs it.
      const { score, detection, ...words } = verdict;
      const scored = { score: score?.toFixed(4), level: detection?.level };
      return [file.name, { file, words, scored, findings, gaps, indicators, packs, rules, facts }];
    },
  );
  return Object.fromEntries(answers);
}

const press = (page: Page, text: string): Promise<void> =>
  page
    .locator(`::-p-xpath(//button[not(@disabled)][.="${text}" or @aria-label="${text}"])`)
    .click();

async function useRules(page: Page, rules: string): Promise<void> {
  await page.locator('a[href="#rules"]').click();
  await (await page.waitForSelector('textarea'))!.type(rules);
  await press(page, 'Use these rules');
  await page.locator('::-p-text(Go to Analyze)').click();
}

/** Fails with the page's words if they stop changing before the list is checked. */
async function waitForList(page: Page): Promise<void> {
  const isDone = `document.querySelector('table') && !document.querySelector('progress[aria-label="Files checked"]')`;
  for (let [shown, since] = ['', Date.now()]; !(await page.evaluate(`Boolean(${isDone})`));) {
    const now = (await page.evaluate('document.body.textContent')) as string;
    if (now !== shown) [shown, since] = [now, Date.now()];
    if (Date.now() - since > STALLED_MS) throw new Error(`The page stalled: ${now.slice(0, 1000)}`);
    await setTimeout(POLL_MS);
  }
}

/** The export is read in the page, as the two browsers save downloads differently. */
async function exportList(page: Page): Promise<Report[]> {
  await page.evaluate(`{
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => createObjectURL((window.lastBlob = blob));
    HTMLAnchorElement.prototype.click = () => (window.exported = window.lastBlob);
  }`);
  await press(page, 'Export');
  await press(page, 'Export JSON');
  await page.waitForFunction('window.exported');
  return JSON.parse((await page.evaluate('window.exported.text()')) as string);
}

/** Drops all the files at once, in one visit. */
export async function answersInPage(
  name: (typeof BROWSERS)[number],
  url: string,
  paths: string[],
  rules?: string,
): Promise<Record<string, unknown>> {
  const isFirefox = name === 'firefox';
  const browser = await puppeteer.launch({
    browser: name,
    executablePath: isFirefox ? findFirefox() : (findChromium() ?? chromium.executablePath()),
    args: !isFirefox && process.getuid?.() === 0 ? ['--no-sandbox'] : [],
    protocolTimeout: 0,
  });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    if (rules) await useRules(page, rules);
    // The Rules view has a file field too, and may still be on show.
    await page.waitForSelector('.samples');
    const input = await page.waitForSelector('input[type=file]');
    await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
    await waitForList(page);
    return answersOf(await exportList(page));
  } finally {
    await browser.close();
  }
}
