import { buildZip } from '../src/testing/build-zip.ts';
import {
  button,
  download,
  expect,
  giveFiles,
  prependToWorkers,
  readyOffline,
  reportOf,
  saveData,
  test,
  workersOf,
} from './support/app.ts';
import { labelledFiles, openLab, run } from './support/lab.ts';
import { program, upload } from './support/samples.ts';

const engine = (page) => page.getByTestId('backend');
const FILES = [
  program(),
  program('gui.exe', { fields: { Subsystem: 2, MajorLinkerVersion: 2, DllCharacteristics: 0 } }),
  program('wide.dll', { wide: true, fields: { Characteristics: 0x2022 } }),
];

/** Lists a worker's reads from the GPU in bytes, and counts the shaders compiled after the first. */
const WATCH_GPU = `self.gpu = { reads: [], lateShaders: 0 };
  {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function (descriptor) {
      if (gpu.reads.length > 0) gpu.lateShaders++;
      return createShaderModule.call(this, descriptor);
    };
    const { mapAsync } = GPUBuffer.prototype;
    GPUBuffer.prototype.mapAsync = function (mode) {
      if (mode === GPUMapMode.READ) gpu.reads.push(this.size);
      return mapAsync.call(this, mode);
    };
  }`;
const MOBILENET_EMBEDDING_BYTES = 4 * (32 + 96 + 1280);

const gpuUseOf = async (page, worker, workers) =>
  (await workersOf(page, workers))[worker].evaluate(() => self.gpu);

async function scores(page) {
  const found = [];
  for (const file of FILES) found.push((await reportOf(page, file)).verdict.score);
  return found;
}

async function expectScores(page, expected) {
  (await scores(page)).forEach((score, i) => expect(score).toBeCloseTo(expected[i], 4));
}

test.describe('the detector', () => {
  test.use({ serviceWorkers: 'block' });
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

  test('compiles its shaders before the first file, and reads back only logits', async ({
    page,
  }) => {
    await prependToWorkers(page, WATCH_GPU);
    await page.reload();
    await scores(page);
    const { reads, lateShaders } = await gpuUseOf(page, 'detector', 2);
    expect([lateShaders, reads.length]).toEqual([0, 1 + FILES.length]);
    expect(Math.max(...reads)).toBeLessThan(100);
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
    await expect(engine(page)).toContainText('switched to WebAssembly');
  });

  test('leaves an adapter that computes wrongly, and says so', async ({ page }) => {
    await prependToWorkers(
      page,
      `const { getMappedRange } = GPUBuffer.prototype;
      GPUBuffer.prototype.getMappedRange = function () {
        const range = getMappedRange.call(this);
        return this.usage & GPUBufferUsage.MAP_READ ? new Float32Array(range).map((x) => x + 0.1).buffer : range;
      };`,
    );
    await page.reload();
    await expectScores(page, onWasm);
    await expect(engine(page)).toContainText("did not reproduce the model's reference output");
  });
});

test('“Automatic” measures the engines once, and leaves a slower GPU', async ({ page, host }) => {
  await saveData(page);
  // The emulated adapter poses as hardware.
  await prependToWorkers(
    page,
    `Object.defineProperty(GPUAdapter.prototype, 'info', { value: {} });`,
  );
  await page.goto(host.url);
  await expect(engine(page)).toHaveText('Running on WebGPU');
  await expect(engine(page)).toHaveText('Running on WebAssembly');
  expect((await reportOf(page, FILES[0])).verdict.score).toBeGreaterThan(0);
  await page.reload();
  await expect(engine(page)).toHaveText(/^Running/);
  expect(await engine(page).textContent()).toBe('Running on WebAssembly');
});

test('“Test this device” times all five networks, and saves a chart', async ({ page, host }) => {
  await prependToWorkers(page, 'GPU.prototype.requestAdapter = async () => null;');
  await page.goto(host.url);
  await page.getByRole('link', { name: 'Test this device' }).click();
  await expect(page.getByRole('heading', { name: /offers no WebGPU adapter/ })).toBeVisible();
  const chart = String(await download(page, /^Save as SVG/));
  expect(chart.match(/\d ms</g)).toHaveLength(5);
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

/** With this model in use, a software adapter is spared the three larger networks. */
async function useMobileNetAlone(page) {
  await prependToWorkers(page, WATCH_GPU);
  await page.reload();
  await openLab(page);
  await giveFiles(page, 'Import a model', 'e2e/stored/family-v1.bytelens-model');
  await button(page, 'Use family-v1').click();
  await expect(page.getByText('(in use)')).toBeVisible();
}

// A software adapter is slow over the tests from here on, so `npm run bench -- webgpu-in-page` runs them.
test(
  'MobileNet passes its reference check on WebGPU and gives the same answer',
  { tag: '@long' },
  async ({ app }) => {
    await useMobileNetAlone(app);
    await app.getByRole('link', { name: 'Analyze', exact: true }).click();
    await expectSameFamilyOnWebGpu(app, 100_000);
    // The check's embedding, the file's, and the one stage that the activation map needs.
    expect(await gpuUseOf(app, 'family', 3)).toEqual({
      lateShaders: 0,
      reads: [MOBILENET_EMBEDDING_BYTES, MOBILENET_EMBEDDING_BYTES, expect.any(Number)],
    });
  },
);

/** Runs the Lab, and gives what it cached, which is then cleared. */
async function embeddingsOfARun(page) {
  await run(page);
  const embeddings = await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('bytelens'));
    const all = await done(database.transaction('embeddings').objectStore('embeddings').getAll());
    database.close();
    return all.map((stages) => stages.flatMap((stage) => [...stage]));
  });
  await button(page, /^Clear \d+ cached/).click();
  await expect(button(page, /^Clear/)).toHaveCount(0);
  return embeddings;
}

test(
  'the Lab embeds in batches on WebGPU, and a lost device changes nothing',
  { tag: '@long' },
  async ({ app }) => {
    await useMobileNetAlone(app);
    await giveFiles(
      app,
      'A zip or a table',
      upload('set.zip', await buildZip(await labelledFiles(2, 5))),
    );
    await button(app, /^Train your own model/).click();
    await app.getByLabel('Keep what the networks compute').check();
    const onWasm = await embeddingsOfARun(app);

    await (
      await workersOf(app, 4)
    ).lab.evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function () {
        if (self.gpu.reads.length === 2) this.destroy();
        return createCommandEncoder.call(this);
      };
    });
    await app.getByLabel('Engine').selectOption('webgpu');
    const onGpu = await embeddingsOfARun(app);
    // The check, and a batch of eight. The device is lost before the last two files.
    const { reads } = await gpuUseOf(app, 'lab', 4);
    expect(reads.slice(0, 2)).toEqual([1, 8].map((count) => count * MOBILENET_EMBEDDING_BYTES));
    expect(onGpu).toHaveLength(20);
    const gaps = onWasm.flatMap((values, i) =>
      values.map((value, at) => Math.abs(value - onGpu[i][at])),
    );
    expect(Math.max(...gaps)).toBeLessThan(1e-3);
  },
);

test('so do all four networks', { tag: '@long' }, async ({ app }) => {
  test.setTimeout(900_000);
  await readyOffline(app);
  await expectSameFamilyOnWebGpu(app, 800_000);
});
