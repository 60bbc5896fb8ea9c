// A lost GPU is in backends.spec.ts, full storage in offline.spec.ts, and two tabs in lab.spec.ts.
import {
  button,
  choose,
  download,
  expect,
  prependToWorkers,
  readyOffline,
  reportOf,
  saveData,
  test,
  verdict,
  workersOf,
} from './support/app.ts';
import { openLab, run, start, trainDetector } from './support/lab.ts';
import { largeProgram, ordinary, program, sha256, upload } from './support/samples.ts';

const crash = () =>
  void setTimeout(() => {
    throw new Error('crash');
  });

const crashOnAnswering = () => {
  self.postMessage = MessagePort.prototype.postMessage = () => reportError(new Error('crash'));
};

test.describe('without the image networks', () => {
  test.use({ networks: false });

  test('twenty drops in a row never show one file under the name of another', async ({ app }) => {
    const files = Array.from({ length: 20 }, (_, i) =>
      i % 3 === 2
        ? upload(`${i}.txt`, `Note ${i}`)
        : program(`${i}.exe`, { fields: { CheckSum: i } }),
    );
    await reportOf(app, files[0]);
    const shown = await app.evaluateHandle(
      async (dropped) => {
        const states = [];
        const read = (selector) => document.querySelector(selector);
        new MutationObserver(() =>
          states.push([
            read('h1').textContent,
            read('[role=status]').textContent,
            read('a[href*=virustotal]')?.href,
          ]),
        ).observe(document.body, { subtree: true, childList: true, characterData: true });
        for (const [i, { name, bytes }] of dropped.entries()) {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
          dispatchEvent(new DragEvent('drop', { dataTransfer }));
          // Longer each time, so that the next drop meets every stage of an analysis.
          await new Promise((resolve) => setTimeout(resolve, 2 * i * i));
        }
        return states;
      },
      files.map(({ name, buffer }) => ({ name, bytes: buffer.toString('base64') })),
    );
    expect(JSON.parse(await download(app, 'Export JSON')).file).toMatchObject({
      name: '19.exe',
      sha256: sha256(files[19]),
    });
    const states = await shown.jsonValue();
    expect(new Set(states.map(([name]) => name)).size).toBeGreaterThan(10);
    for (const [name, status, link] of states) {
      if (link) expect(link).toContain(sha256(files[parseInt(name)]));
      if (status && !status.includes('Provisional')) {
        expect(status.includes('plain text')).toBe(name.endsWith('.txt'));
      }
    }
  });

  test('a folder that is still being listed does not replace a later file', async ({ app }) => {
    const finishListing = await app.evaluateHandle(() => {
      const { promise, resolve } = Promise.withResolvers();
      const folder = {
        isDirectory: true,
        createReader: () => ({ readEntries: (done) => promise.then(done) }),
      };
      const dataTransfer = { types: ['Files'], items: [{ webkitGetAsEntry: () => folder }] };
      dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
      return resolve;
    });
    await expect(app.locator('body.listing-files')).toBeVisible();
    await reportOf(app, program());
    await finishListing.evaluate((resolve) => resolve([]));
    await expect(app.locator('body.listing-files')).toHaveCount(0);
    await expect(app.getByRole('heading', { level: 1 })).toHaveText('tool.exe');
  });

  test('a worker that dies is replaced once, and then gives a message', async ({ app }) => {
    await reportOf(app, program());
    const { extract, detector } = await workersOf(app, 2);
    app.removeAllListeners('pageerror');
    await detector.evaluate(crash);
    await choose(app, await largeProgram());
    await expect(app.getByText('Reading the whole file')).toBeVisible();
    await Promise.all([extract.waitForEvent('close'), extract.evaluate(crash)]);
    await expect(app.getByText(/Reading the whole file: [1-9]/)).toBeVisible();
    const crashes = async () => {
      const isScanning = (worker) =>
        worker.evaluate(() => self.name === 'extract').catch(() => false);
      for (const worker of app.workers()) {
        if (await isScanning(worker)) await worker.evaluate(crash).catch(() => undefined);
      }
      return verdict(app).textContent();
    };
    await expect.poll(crashes).toContain('stopped unexpectedly');
    expect((await reportOf(app, program())).verdict.detection).not.toBeNull();
  });

  test('a worker that goes silent is replaced, and the file gets its answer', async ({ app }) => {
    await app.clock.install();
    await app.reload();
    await reportOf(app, program());
    const { extract } = await workersOf(app, 2);
    await extract.evaluate(() => {
      Blob.prototype.arrayBuffer = () => ((self.isStuck = true), new Promise(() => {}));
    });
    await choose(app, ordinary);
    await expect.poll(() => extract.evaluate(() => self.isStuck)).toBe(true);
    await app.clock.fastForward('03:01');
    expect(JSON.parse(await download(app, 'Export JSON'))).toMatchObject({
      file: { sha256: sha256(ordinary) },
      verdict: { level: 'no-signs' },
    });
  });

  test('a model whose worker always dies gives a message, and no verdict', async ({ app }) => {
    app.removeAllListeners('pageerror');
    await prependToWorkers(
      app,
      `addEventListener('message', (event) => {
      if (name !== 'detector' || event.data.path[0] !== 'predict') return;
      event.stopImmediatePropagation();
      throw new Error('crash');
    });`,
    );
    await app.reload();
    expect((await reportOf(app, ordinary)).verdict).toMatchObject({
      level: 'not-assessed',
      explanation: expect.stringContaining('stopped unexpectedly'),
    });
  });

  test("the Lab outlives its worker's death, idle, planning or at work, and keeps its result", async ({
    app,
  }) => {
    app.removeAllListeners('pageerror');
    await trainDetector(app);
    const { lab } = await workersOf(app);
    await Promise.all([lab.waitForEvent('close'), lab.evaluate(crash)]);
    await app.getByLabel('Preset').selectOption('paper');
    await expect(button(app, 'Run')).toBeEnabled();

    await (await workersOf(app)).lab.evaluate(crashOnAnswering);
    await app.getByLabel('Seed').fill('2');
    await expect(button(app, 'Run')).toBeEnabled();

    await (await workersOf(app)).lab.evaluate(crashOnAnswering);
    await start(app);
    await expect(app.getByRole('alert')).toContainText('stopped unexpectedly');
    await button(app, 'Save only').click();
    await expect(app.getByRole('group', { name: 'Your models' })).toContainText('My detector');
    await app.getByLabel('Preset').selectOption('quick');
    await run(app);
    await expect(app.getByRole('alert')).toBeEmpty();
  });
});

test("without the detector's weights there is no verdict, until they are back", async ({
  page,
  host,
}) => {
  await saveData(page);
  host.missing = /detector\/weights/;
  await page.goto(host.url);
  expect(await reportOf(page, ordinary)).toMatchObject({
    file: { sha256: sha256(ordinary) },
    verdict: {
      level: 'not-assessed',
      explanation: expect.stringContaining('models/detector/weights.bin'),
    },
  });
  await expect(page.getByTestId('backend')).toHaveText('Not running');
  host.missing = null;
  await button(page, 'Try again').click();
  await expect(verdict(page)).not.toContainText(/weights\.bin|Provisional/);
  expect(JSON.parse(await download(page, 'Export JSON')).verdict.score).toBeGreaterThan(0);
});

test("without a network's weights the verdict stands, and the rest says why not", async ({
  page,
  host,
}) => {
  host.missing = /googlenet\/weights/;
  await page.goto(host.url);
  const { verdict: judged, family } = await reportOf(page, program());
  expect(judged.detection).not.toBeNull();
  expect(family).toMatchObject({ status: 'not-run', reason: expect.stringContaining('googlenet') });
  await openLab(page);
  await button(page, /^Synthetic families/).click();
  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toContainText('models/googlenet/weights.bin');
  host.missing = null;
  await button(page, 'Try again').click();
  await readyOffline(page);
  await page.getByRole('link', { name: 'Analyze', exact: true }).click();
  await page.getByRole('tab', { name: 'Pictures' }).click();
  await expect(page.getByText('Where the network looked')).toBeVisible();
});
