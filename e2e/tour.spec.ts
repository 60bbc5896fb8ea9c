import AxeBuilder from '@axe-core/playwright';
import { ordinaryProgram } from '../src/samples/programs.ts';
import { unzipSync } from 'fflate';
import { EXERCISE } from '../src/samples/exercise-key.ts';
import {
  button,
  choose,
  download,
  expect,
  openTab,
  readyOffline,
  test,
  verdict,
} from './support/app.ts';
import { upload } from './support/samples.ts';

const step = (page) => page.getByRole('group', { name: 'Steps' }).locator('[aria-pressed=true]');
const link = (page, name) => page.getByRole('link', { name }).first();
const press = (page, key) => page.keyboard.press(key);

test.describe('without the image networks', () => {
  test.use({ networks: false });

  test('the room guesses, sees the real answers, and ends with a score', async ({ app }) => {
    await link(app, 'Is this invoice safe?').click();
    const exhibit = app.locator('.exhibit');
    await expect(exhibit).toContainText('Overdue: invoice 2041');
    await expect(app.locator('.verdict')).toHaveCount(0);
    for (const [guess, answer] of [
      ['Yes, I know the sender', /Malware-like3 of the 4 files/],
      ['Terms', /Invoice\.pdf(Susp|Malw).*Reminder(Susp|Malw).*TermsNo.*Order(Susp|Malw)/],
      ['A program', /Claims to be from Example Supplies.*The name of this file is misleading/],
      [null, /Malware-like.*stranger\[\.\]invalid/],
      ['It runs the sender’s code', /(Suspicious|Malware-like).*macro/i],
      ['I cannot tell from its words', /shows supplies\[\.\]invalid, but goes to stranger/],
      [null, /misleading QR code.*stranger/],
      [null, /Malware-like.*downloads code from stranger/],
      ['It is harmless', /Claims to be from Example Supplies, not verified/],
      ['The signature', /The digital signature is not valid.*supp1ies/],
    ]) {
      await (guess ? button(app, guess).click() : press(app, 'PageDown'));
      await expect(exhibit).toContainText(answer);
      await press(app, 'PageDown');
    }
    await expect(app.getByRole('heading', { name: 'What to remember' })).toBeVisible();
    await expect(app.getByText('You got 5 of 7.')).toBeVisible();
    await button(app, 'Start again').click();
    await expect(exhibit).toContainText('Overdue: invoice 2041');
  });

  test('Back, the Tour link and a reload all return to the same step', async ({ app, host }) => {
    await link(app, 'Is this invoice safe?').click();
    await button(app, '3. Name').click();
    await button(app, 'A link to a website').click();
    await expect(app.locator('.verdict')).toBeVisible();
    expect((await new AxeBuilder({ page: app }).analyze()).violations).toEqual([]);
    await button(app, 'Open its whole report').click();
    await expect(verdict(app)).toContainText('The name of this file is misleading');
    await app.goBack();
    await expect(app.getByRole('button', { name: /website.*Your guess/ })).toBeVisible();
    await link(app, 'Privacy').click();
    await app.getByRole('link', { name: 'Tour', exact: true }).click();
    await expect(step(app)).toHaveText('3. Name');
    await app.reload();
    await expect(step(app)).toHaveText('3. Name');
    await app.goto(`${host.url}#tour/invoice/99`);
    await expect(step(app)).toHaveText('11. Remember');
  });

  test('a clicker’s keys work wherever the focus is, and the hash can be seen', async ({ app }) => {
    await link(app, 'take the tour').click();
    await expect(app.locator('.hex')).toContainText('4D 5A');
    await app.locator('.hex').click();
    await press(app, 'PageDown');
    await app.getByRole('slider').click();
    await expect(step(app)).toHaveText('2. Picture');
    await press(app, 'ArrowRight');
    await expect(step(app)).toHaveText('3. Hash');
    const sample = app.getByLabel('Follow this sample');
    await sample.selectOption('packed');
    const meanGrey = (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.reduce((sum, value, i) => sum + (i % 4 ? 0 : value), 0) / (data.length / 4);
    };
    await expect.poll(() => app.locator('.picture canvas').evaluate(meanGrey)).toBeGreaterThan(90);
    await sample.focus();
    await press(app, 'ArrowLeft');
    await expect(step(app)).toHaveText('2. Picture');
    await expect(sample).toHaveValue('packed');
    for (let i = 0; i < 4; i++) await press(app, 'PageDown');
    await expect(app.locator('.verdict')).toContainText(/Suspicious|Malware-like/);
    for (let i = 0; i < 2; i++) await press(app, 'ArrowRight');
    await expect(app.locator('.verdict')).toContainText('signature is not valid');
  });

  test('“Try again” gets the networks that Data Saver held back', async ({ app, host }) => {
    await app.goto(`${host.url}#tour/papers/7`);
    await app.locator('.exhibit').getByRole('button', { name: 'Try again' }).click();
    await expect(app.locator('.learnt canvas')).toHaveCount(40);
  });

  test('the exercise is handed out, printed and checked', async ({ app }) => {
    await app.getByRole('link', { name: 'Tour', exact: true }).click();
    await expect(step(app)).toHaveText('1. E-mail');
    await link(app, 'Exercise').click();
    const zip = unzipSync(await download(app, 'Save them as a zip'));
    expect(Object.keys(zip)).toEqual(Object.keys(EXERCISE));
    await press(app, 'PageDown');
    await app.emulateMedia({ media: 'print' });
    await expect(app.getByRole('row')).toHaveCount(11);
    await expect(app.getByRole('button')).toHaveCount(0);
    await app.emulateMedia({ media: 'screen' });
    await press(app, 'PageUp');
    await button(app, 'Check the ten files here').click();
    await expect(app.locator('.listed-file', { hasText: /^\d\d / })).toHaveCount(10);
    await expect(app.getByRole('status').first()).toContainText(/malware-like/i);
  });

  test('the presenter’s library changes no answer, and stays off the screen', async ({ app }) => {
    await choose(app, upload('sample.exe', ordinaryProgram()));
    await openTab(app, 'Details');
    await app.getByLabel('Remember this file as…').fill('Case 17');
    await button(app, 'Mark as malicious').click();
    await expect(verdict(app)).toContainText('Case 17');
    await app.getByRole('link', { name: 'Tour', exact: true }).click();
    await link(app, 'How it sees a file').click();
    await button(app, '6. Verdict').click();
    await expect(app.getByRole('heading', { name: 'No signs of malware' })).toBeVisible();
    await expect(app.getByText('Case 17')).toHaveCount(0);
  });

  test('the start screen offers the e-mail after the four programs', async ({ app }) => {
    await app.locator('.samples button').nth(4).click();
    await expect(verdict(app)).toContainText(
      /Malware-like This e-mail contains a file that you should not open: “Invoice\.pdf\.exe”/,
    );
  });
});

test('synthetic families are learnt, named and mixed, offline', async ({ app, context }) => {
  await readyOffline(app);
  await context.setOffline(true);
  await link(app, 'take the tour').click();
  await button(app, '6. Verdict').click();
  await expect(app.getByRole('heading', { name: 'No signs of malware' })).toBeVisible();
  await button(app, 'Next').click();
  await expect(app.locator('.learnt canvas')).toHaveCount(40);
  await button(app, 'Next').click();
  await expect(app.getByText('They are not malware')).toBeVisible();
  let right = 0;
  for (let file = 1; file <= 5; file++) {
    await button(app, `File ${file}`).click();
    const said = await app.getByText(`file ${file} belongs to`).textContent();
    const [, judged, truth] = /^(Right|Wrong): .* (Synthetic-\w+)/.exec(said);
    const isRight = await app.getByRole('heading', { name: `Resembles ${truth}` }).isVisible();
    expect(judged).toBe(isRight ? 'Right' : 'Wrong');
    right += isRight;
  }
  expect(right).toBeGreaterThanOrEqual(4);
  await button(app, 'Next').click();
  const answers = app.locator('.salting .pair > div > p:first-of-type');
  await expect(answers).toHaveText([/Ledger/, /Ledger/]);
  await app.getByRole('slider').focus();
  for (let i = 0; i < 4; i++) await press(app, 'ArrowRight');
  await expect(answers).toHaveText([/Static/, /Static/]);
  await press(app, 'PageDown');
  await expect(app.getByRole('heading', { name: 'What to remember' })).toBeVisible();
});
