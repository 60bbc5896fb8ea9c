import { expect, readyOffline, reportOf, saveData, test, workersOf } from './support/app.ts';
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

test('the four networks pass their reference check on WebGPU and give the same answer', async ({
  app,
}) => {
  // A software adapter is about a hundred times slower than WebAssembly.
  test.setTimeout(480_000);
  await readyOffline(app);
  await app.getByLabel('Engine').selectOption('wasm');
  const { family: onWasm } = await reportOf(app, program());
  await app.getByLabel('Engine').selectOption('webgpu');
  const { family: onGpu } = await reportOf(app, program(), 450_000);
  await expect(engine(app)).toHaveText('Running on WebGPU');
  expect(onGpu.status).toBe(onWasm.status);
  onWasm.evidence.methods.forEach(({ top }, i) =>
    expect(onGpu.evidence.methods[i].top[0].score).toBeCloseTo(top[0].score, 2),
  );
});
