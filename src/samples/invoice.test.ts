import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MODELS_FOLDER } from '../cli/paths.ts';
import { WHOLE_FILE_MODEL } from '../models/whole-file/model.ts';
import { headerChecks, scanBytes, shippedChecks } from '../testing/scan-bytes.ts';
import { ARCHIVED, FILE_NAMES, SUPPLIER } from './invoice-story.ts';
import { EXERCISE, EXERCISE_NAME } from './exercise-key.ts';
import { buildExercise } from './exercise.ts';
import { buildInvoiceFiles } from './invoice.ts';

const files = buildInvoiceFiles();
const real = shippedChecks;
const hasWholeFileModel = existsSync(join(MODELS_FOLDER, WHOLE_FILE_MODEL));
const headerAlone = headerChecks;
const ALARM = /^(suspicious|malware-like)$/;
const QUIET = /^(no-signs|not-assessed)$/;

for (const [name, checks, canRun] of [
  ['with the whole-file model (needs EMBER2024)', real, hasWholeFileModel],
  ['without the whole-file model', headerAlone, true],
]) {
  describe.skipIf(!canRun)(`the invoice tour's answers hold ${name}`, () => {
    const scan = (id) => scanBytes(FILE_NAMES[id], files[id], { checks });

    it('the e-mail raises an alarm, and only the PDF in its archive raises none', async () => {
      const [mail, ...inside] = await scan('mail');
      expect(mail.verdict.level).toMatch(ALARM);
      for (const id of ARCHIVED) {
        const path = [FILE_NAMES.mail, FILE_NAMES.archive, FILE_NAMES[id]].join('/');
        const { verdict } = inside.find(({ file }) => file.name === path);
        expect(verdict.level, id).toMatch(id === 'pdf' ? 'no-signs' : ALARM);
      }
    });

    it.each([
      ['reminder', 'link-misleads'],
      ['qr', 'link-misleads'],
      ['command', 'command'],
    ])('the %s raises an alarm that names the stranger’s site', async (id, basis) => {
      const [{ verdict }] = await scan(id);
      expect(verdict).toMatchObject({ basis, level: expect.stringMatching(ALARM) });
      expect(verdict.headline + verdict.explanation).toContain('stranger.invalid');
    });

    it('the exercise’s key gives the real verdicts, and no address in it could exist', async () => {
      const [zip, ...inside] = await scanBytes(EXERCISE_NAME, buildExercise(), { checks });
      const levels = inside
        .filter(({ file }) => file.parent === EXERCISE_NAME)
        .map(({ file, verdict }) => [file.name.split('/')[1], verdict.level]);
      expect(levels).toEqual(Object.entries(EXERCISE).map(([name, { level }]) => [name, level]));
      expect(zip.indicators.filter(({ value }) => !/\.invalid(\/|$)/.test(value))).toEqual([]);
    });

    it('the program is given away by its name alone', async () => {
      expect((await scan('program'))[0].verdict.basis).toBe('disguise');
      const [renamed] = await scanBytes('tool.exe', files.program, { checks });
      expect(renamed.verdict.outcome).toMatch(QUIET);
    });

    // If this fails after a change to the installer, run scripts/evidence/sign-sample.ts.
    it('the signature is intact and proves no name, until a character changes', async () => {
      const [[signed], [tampered]] = [await scan('installer'), await scan('tampered')];
      expect(signed.signature).toMatchObject({ status: 'intact', trusted: false });
      expect(signed.signature.signatures[0].signer.name).toBe(SUPPLIER);
      expect(signed.verdict.outcome).toMatch(QUIET);
      expect(tampered.verdict).toMatchObject({ basis: 'broken-signature', outcome: 'warning' });
      expect(files.tampered).toHaveLength(files.installer.length);
    });
  });
}

it('names no address that could exist', async () => {
  const scans = ['mail', 'installer', 'tampered'].map((id) => scanBytes(FILE_NAMES[id], files[id]));
  const addresses = (await Promise.all(scans))
    .flatMap(([{ indicators }]) => indicators)
    .map(({ value }) => value);
  expect(addresses).toContain('https://stranger.invalid/next');
  expect(addresses.filter((value) => !/\.invalid(\/|$)/.test(value))).toEqual([]);
});
