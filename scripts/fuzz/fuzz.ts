// Runs mutated fixtures through the parsers, and reports those that fail.
import { DamageError } from '../../src/bytes/damage.ts';
import { InputError } from '../../src/common/errors.ts';
import { seededRandom } from '../../src/ml/random.ts';
import { startWasm } from '../../src/ml/wasm.ts';
import { mutate } from './mutate.ts';
import { TARGETS, type Target } from './targets.ts';

/** Past these, a case counts as a hang or a runaway allocation. */
const MOST = { milliseconds: 1000, megabytes: 500 };

export interface Campaign {
  /** The first case for each different unexpected error. */
  crashes: { index: number; stack: string }[];
  refused: number;
  slowestMs: number;
}

export async function fuzz(
  { fixtures, mutations, read }: Target,
  cases: number,
  seed = 1,
): Promise<Campaign> {
  await startWasm();
  const random = seededRandom(seed);
  const campaign: Campaign = { crashes: [], refused: 0, slowestMs: 0 };
  for (let index = 0; index < cases; index++) {
    const fixture = fixtures[index % fixtures.length];
    const mutant = mutate(fixture, mutations, random);
    const start = process.cpuUsage();
    try {
      await read(mutant, fixture.name);
    } catch (error) {
      const stack = (error as Error).stack ?? String(error);
      if (error instanceof InputError || error instanceof DamageError) campaign.refused++;
      else if (!campaign.crashes.some((crash) => crash.stack === stack))
        campaign.crashes.push({ index, stack });
    }
    // Processor time, so that other work on the machine does not fail a case.
    const { user, system } = process.cpuUsage(start);
    campaign.slowestMs = Math.max(campaign.slowestMs, (user + system) / 1000);
  }
  return campaign;
}

export async function fuzzEverything(): Promise<void> {
  for (const [name, target] of Object.entries(TARGETS)) {
    const { cases } = target;
    const { crashes, refused, slowestMs } = await fuzz(target, cases);
    const peak = Math.round(process.resourceUsage().maxRSS / 1000);
    console.log(
      `${name}: ${cases} cases, ${refused} refused, ${crashes.length} crashes, slowest ${slowestMs.toFixed(0)} ms, peak memory ${peak} MB`,
    );
    for (const { index, stack } of crashes) console.log(`case ${index}: ${stack}`);
    if (crashes.length > 0 || slowestMs > MOST.milliseconds || peak > MOST.megabytes)
      process.exitCode = 1;
  }
}
