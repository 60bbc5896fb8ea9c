// Redraws the app's icons and screenshots from the built site: npm run pictures -- FILE
import { program } from 'commander';
import { analyzeIn, withApp } from './open-app.ts';

const SCREENS = { wide: { width: 1280, height: 800 }, narrow: { width: 390, height: 844 } };
const ICON_SIDES = [192, 512];

const [sample] = program.argument('<file>', 'a file to show').parse().args;

await withApp(async (page, url) => {
  await page.goto(url);
  await page.getByText('Ready for offline use').waitFor();
  const logo = await page.locator('.brand svg').evaluate((svg) => svg.outerHTML);
  await analyzeIn(page, sample);
  await page.getByText('Reading the text').waitFor({ state: 'hidden' });
  await page.mouse.move(0, 0);
  for (const [name, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    await page.evaluate('scrollTo(0, 0)');
    await page.screenshot({ path: `public/screenshots/${name}.png` });
  }

  // The margin keeps the logo inside the circle that a launcher may cut the icon to.
  await page.goto('about:blank');
  await page.setContent(
    `<body style="margin:21vw;overflow:hidden;background:#1d4f7c;color:#f7f5f0;fill:#f7f5f0">${logo}`,
  );
  for (const side of ICON_SIDES) {
    await page.setViewportSize({ width: side, height: side });
    await page.screenshot({ path: `public/icons/icon-${side}.png` });
  }
});
