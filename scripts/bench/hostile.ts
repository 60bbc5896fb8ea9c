// Times files that are built to be as slow as the limits allow.
import { writeWhole } from '../../src/cli/write-whole.ts';
import { HOSTILE_FILES } from '../../src/testing/hostile-files.ts';
import { withApp } from '../open-app.ts';
import { SCRATCH } from './measure.ts';
import { timeAnalysis, warmUp, withPeakMemory } from './page-probe.ts';

const MOST_MILLISECONDS = 1000;

/** In Chromium, where a read costs most. The family answer takes the same time for any file. */
export async function hostileFiles(): Promise<void> {
  await withApp(async (page, url) => {
    await warmUp(page, url);
    for (const [index, [claim, build]] of Object.entries(HOSTILE_FILES).entries()) {
      const path = `${SCRATCH}/hostile-${index}.exe`;
      await writeWhole(path, build());
      const [{ verdict, final }, extra] = await withPeakMemory(page, () =>
        timeAnalysis(page, path),
      );
      console.log(
        `${claim}: verdict ${verdict.toFixed(0)} ms, final verdict ${final.toFixed(0)} ms, extra memory ${extra.toFixed(0)} MB`,
      );
      if (final > MOST_MILLISECONDS) process.exitCode = 1;
    }
  });
}
