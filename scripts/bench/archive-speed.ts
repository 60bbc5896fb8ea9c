// Unpacking against native 7-Zip on one thread, and the memory that a large disc image takes.
import { execSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { memorySource, type ByteSource } from '../../src/bytes/byte-source.ts';
import { withFileSource } from '../../src/cli/disk.ts';
import { formatSize } from '../../src/common/format.ts';
import { unpackMembers } from '../../src/formats/archive/members.ts';
import { isChild } from '../../src/formats/child.ts';
import { packedFiles, plainZip } from '../../src/testing/archives.ts';
import { withApp } from '../open-app.ts';
import { readerContext } from '../reader-context.ts';
import { corpusSample, cpuTimeOf, SCRATCH } from './measure.ts';
import { timeAnalysis, withPeakMemory } from './page-probe.ts';

const FOLDER = `${SCRATCH}/archives`;
const MEMBER_BYTES = 100e6;
const SMALL_ARCHIVES = 200;

const PACKERS: Record<string, string> = {
  'solid.7z': '7z a -mx3 -ms -mmt1 solid.7z files',
  'files.zip': '7z a -mx3 files.zip files',
  'files.cab': 'gcab -cz files.cab files/*',
  'files.tar.gz': 'tar czf files.tar.gz files',
  'files.tar.zst': 'tar --zstd -cf files.tar.zst files',
};

function made(name: string, command: string): string {
  mkdirSync(FOLDER, { recursive: true });
  if (!existsSync(`${FOLDER}/${name}`)) execSync(command, { cwd: FOLDER, stdio: 'ignore' });
  return `${FOLDER}/${name}`;
}

/** Returns the total size of the members. */
async function unpack(source: ByteSource): Promise<number> {
  let bytes = 0;
  const context = readerContext(source.size);
  for await (const part of unpackMembers(source, context)) {
    const content = isChild(part) ? await part.open() : part;
    if ('code' in content) throw new Error(`Unpacking gave ${content.code}.`);
    bytes += content.size;
  }
  return bytes;
}

const cpuSeconds = async (work: () => unknown): Promise<number> => (await cpuTimeOf(work)) / 1000;

/** Once writing the files out, and once throwing them away. */
function nativeCpuSeconds(path: string): number[] {
  return [`-o${FOLDER}/out`, '-so'].map((target) => {
    const timed = `TIMEFORMAT='%U %S'; time 7z x -y -mmt1 ${target} ${path} >/dev/null`;
    const [user, system] = spawnSync('bash', ['-c', timed], { encoding: 'utf8' }).stderr.split(' ');
    rmSync(`${FOLDER}/out`, { recursive: true, force: true });
    return Number(user) + Number(system);
  });
}

function describeRace(own: number, [toFiles, toNothing]: number[]): string {
  const against = (native: number): string =>
    `${native.toFixed(2)} s (${(own / native).toFixed(1)} times)`;
  return `${own.toFixed(2)} s; native to files ${against(toFiles)}, to nothing ${against(toNothing)}`;
}

export async function archiveSpeed(): Promise<void> {
  mkdirSync(`${FOLDER}/files`, { recursive: true });
  for (const file of corpusSample(40, 4e6)) copyFileSync(file, `${FOLDER}/files/${basename(file)}`);
  for (const [name, command] of Object.entries(PACKERS)) {
    const path = made(name, command);
    const bytes = await withFileSource(path, unpack);
    let best = [Infinity, Infinity, Infinity];
    for (let round = 0; round < 3; round++) {
      const times = [
        await cpuSeconds(() => withFileSource(path, unpack)),
        ...nativeCpuSeconds(path),
      ];
      best = best.map((time, i) => Math.min(time, times[i]));
    }
    console.log(`${name}, ${formatSize(bytes)}: ${describeRace(best[0], best.slice(1))}`);
  }
  const small = memorySource(plainZip(packedFiles()));
  const seconds = await cpuSeconds(async () => {
    for (let i = 0; i < SMALL_ARCHIVES; i++) await unpack(small);
  });
  console.log(`A small zip: ${((1000 * seconds) / SMALL_ARCHIVES).toFixed(1)} ms`);
}

function discImage(members: number): string {
  const names = Array.from({ length: members }, (_, i) => `disc/${i}.bin`).join(' ');
  const name = `${members}.iso`;
  return made(
    name,
    `mkdir disc && truncate -s ${MEMBER_BYTES} ${names} && genisoimage -o ${name} disc && rm -r disc`,
  );
}

const describe = (path: string): string =>
  `${formatSize(statSync(path).size)} ISO of ${MEMBER_BYTES / 1e6} MB files`;

/** Past 4 GiB, so that offsets need more than 32 bits. */
export async function archiveMemory(members = 44): Promise<void> {
  const path = discImage(members);
  const before = process.memoryUsage.rss();
  const seconds = await cpuSeconds(() => withFileSource(path, unpack));
  const rise = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
  console.log(
    `${describe(path)}: memory rose by ${rise.toFixed(0)} MB; ${describeRace(seconds, nativeCpuSeconds(path))}`,
  );
  rmSync(path);
}

export async function archiveInPage(members = 44): Promise<void> {
  const path = discImage(members);
  await withApp(async (page, url) => {
    await page.goto(url);
    await page.getByText('Ready for offline use').waitFor({ timeout: 0 });
    const [{ complete }, rise] = await withPeakMemory(page, () => timeAnalysis(page, path));
    console.log(
      `${describe(path)}, checked in the page: memory rose by ${rise.toFixed(0)} MB; ${(complete / 1000).toFixed(0)} s`,
    );
  });
  rmSync(path);
}
