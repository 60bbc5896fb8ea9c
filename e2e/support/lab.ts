import { syntheticEntries } from '../../src/lab/synthetic/families.ts';
import { button, expect } from './app.ts';

export const openLab = (page) => page.getByRole('link', { name: 'Lab', exact: true }).click();

/** Presses Run, and agrees to replace an unsaved model. */
export async function start(page) {
  const agree = (dialog) => dialog.accept();
  page.on('dialog', agree);
  await button(page, 'Run').click();
  page.off('dialog', agree);
}

export async function run(page) {
  await start(page);
  await expect(page.getByRole('region', { name: 'Working' })).toHaveCount(0, { timeout: 240_000 });
  await expect(page.getByRole('region', { name: 'Results', exact: true })).toBeVisible({
    timeout: 1000,
  });
}

export async function trainDetector(page) {
  await openLab(page);
  await button(page, /^Synthetic headers/).click();
  await run(page);
}

/** Files of the first few synthetic families, by their path in a data set. */
export async function labelledFiles(families, filesAFamily) {
  const files = {};
  for (const entry of syntheticEntries(1, filesAFamily).slice(0, families * filesAFamily)) {
    const path = entry.path.split('/').slice(-2).join('/');
    files[path] = await entry.open((source) => source.read(0, source.size));
  }
  return files;
}
