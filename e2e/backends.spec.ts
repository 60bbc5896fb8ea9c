import {
  button,
  giveFiles,
  expect,
  readyOffline,
  reportOf,
  saveData,
  test,
  workersOf,
} from './support/app.ts';
import { openLab } from './support/lab.ts';
import { program } from './support/samples.ts';

const engine = (page) => page.getByTestId('backend');
const FILES = [
  program(),
  program('gui.exe', { fields: { Subsystem: 2, MajorLinkerVersion: 2, DllCharacteristics: 0 } }),
  program('wide.dll', { wide: true, fields: { Characteristics: 0x2022 } }),
];

async function scores(page) {
  const found = [];
  for (const file of FILES) found.push((await reportOf(page, file)).verdict.score);
  return found;
}

async function expectScores(page, expected) {
  (await scores(page)).forEach((score, i) => expect(score).toBeCloseTo(expected[i], 4));
}

test.describe('the detector', () => {
  let onWasm;
  test.beforeEach(async ({ page, host }) => {
    await saveData(page);
    await page.goto(host.url);
    await page.getByLabel('Engine').selectOption('wasm');
    await expect(engine(page)).toHaveText('Running on WebAssembly');
    onWasm = await scores(page);
    expect(new Set(onWasm).size).toBe(FILES.length);
    await page.getByLabel('Engine').selectOption('webgpu');
    await expect(engine(page)).toHaveText('Running on WebGPU');
  });

  test('scores the same on WebGPU, and the choice is remembered', async ({ page }) => {
    await page.reload();
    await expectScores(page, onWasm);
    await expect(engine(page)).toHaveText('Running on WebGPU');
  });

  test('finishes on WebAssembly when the device is lost mid-analysis', async ({ page }) => {
    await reportOf(page, FILES[0]);
    const { detector } = await workersOf(page, 2);
    await detector.evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function () {
        this.destroy();
        return createCommandEncoder.call(this);
      };
    });
    await expectScores(page, onWasm);
    await expect(engine(page)).toContainText('WebAssembly took over');
  });

  test('leaves an adapter that computes wrongly, and says so', async ({ page }) => {
    await page.addInitScript(() => {
      const faultyReads = `const { getMappedRange } = GPUBuffer.prototype;
        GPUBuffer.prototype.getMappedRange = function () {
          const range = getMappedRange.call(this);
          return this.usage & GPUBufferUsage.MAP_READ ? new Float32Array(range).map((x) => x + 0.1).buffer : range;
        };`;
      const { createObjectURL } = URL;
      URL.createObjectURL = (blob) =>
        createObjectURL(
          blob.type === 'text/javascript' ? new Blob([faultyReads, blob], blob) : blob,
        );
    });
    await page.reload();
    await expectScores(page, onWasm);
    await expect(engine(page)).toContainText("did not reproduce the model's reference output");
  });
});

async function expectSameFamilyOnWebGpu(page, timeout) {
  await page.getByLabel('Engine').selectOption('wasm');
  const { family: onWasm } = await reportOf(page, program());
  await page.getByLabel('Engine').selectOption('webgpu');
  const { family: onGpu } = await reportOf(page, program(), timeout);
  // A network that missed its reference vectors would have brought WebAssembly back.
  await expect(engine(page)).toHaveText('Running on WebGPU');
  expect(onGpu.status).toBe(onWasm.status);
  onWasm.evidence.methods.forEach(({ top }, i) =>
    expect(onGpu.evidence.methods[i].top[0].score).toBeCloseTo(top[0].score, 2),
  );
}

test('MobileNet passes its reference check on WebGPU and gives the same answer', async ({
  app,
}) => {
  await openLab(app);
  await giveFiles(app, 'Import a model', 'e2e/stored/family-v1.bytelens-model');
  await button(app, 'Use family-v1').click();
  await expect(app.getByText('(in use)')).toBeVisible();
  await app.getByRole('link', { name: 'Analyze', exact: true }).click();
  await expectSameFamilyOnWebGpu(app, 100_000);
});

// A software adapter takes minutes over these, so `npm run bench -- webgpu` runs it.
test('so do all four networks', { tag: '@long' }, async ({ app }) => {
  test.setTimeout(900_000);
  await readyOffline(app);
  await expectSameFamilyOnWebGpu(app, 800_000);
});
