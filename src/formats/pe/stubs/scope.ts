import type { ByteSource } from '../../../bytes/byte-source.ts';
import type { PeLayout } from '../parse.ts';
import type { Scope } from '../../../report/report.ts';
import { Host } from './host.ts';
import { INSTALLERS } from './installers.ts';
import { isMostlyUnexplained } from './overlay.ts';
import { findPacker } from './packer.ts';
import { Probe } from './probe.ts';
import { RUNTIMES } from './runtimes.ts';

/** A stub escapes judgement, so its program and its payload must both agree. */
async function findStub(probe: Probe): Promise<Scope['stub']> {
  const host = new Host(probe);
  if (!host.couldBeStub()) return null;
  for (const { name, advice, hosts, payload } of [...INSTALLERS, ...RUNTIMES]) {
    for (const shape of hosts) {
      if ((await host.matches(shape)) && (!payload || (await payload(probe)))) {
        return { name, advice };
      }
    }
  }
  return null;
}

/** What limits how much a file's header can tell, from a bounded number of small reads. */
export async function examineScope(source: ByteSource, layout: PeLayout): Promise<Scope> {
  const probe = new Probe(source, layout);
  const [stub, packer, mostlyUnexplained] = await Promise.all([
    findStub(probe),
    findPacker(probe),
    isMostlyUnexplained(probe),
  ]);
  return { stub, packer, unexplainedOverlay: mostlyUnexplained && stub === null };
}
