import { button, expect } from './app.ts';

export const openLab = (page) => page.getByRole('link', { name: 'Lab', exact: true }).click();

export async function run(page) {
  await button(page, 'Run').click();
  await expect(page.getByRole('region', { name: 'Working' })).toHaveCount(0, { timeout: 240_000 });
  await expect(page.getByRole('region', { name: 'Results' })).toBeVisible({ timeout: 1000 });
}

export async function trainDetector(page) {
  await openLab(page);
  await button(page, /^Synthetic headers/).click();
  await run(page);
}
