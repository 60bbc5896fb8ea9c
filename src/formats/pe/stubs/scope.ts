// Finds what limits how much a program's header can tell.
import type { ByteSource } from '../../../bytes/byte-source.ts';
import type { PeLayout } from '../parse.ts';
import { findCut, type CutShort } from './cut-short.ts';
import { Host } from './host.ts';
import { INSTALLERS } from './installers.ts';
import { isMostlyUnexplained } from './overlay.ts';
import { findPacker } from './packer.ts';
import { Probe } from './probe.ts';
import { RUNTIMES } from './runtimes.ts';
import type { StubId } from './stub-kind.ts';

/** What in a file's structure limits how much its header can tell. */
export interface Scope {
  /** A stock program whose header is the same whatever it carries. */
  stub: {
    id: StubId;
    role: 'installer' | 'runtime';
  } | null;
  /** Its own name, such as "UPX", or `unknown`. */
  packer: string | null;
  /** Most of the file is appended data that nothing accounts for. */
  unexplainedOverlay: boolean;
  /** Set if the file ends before its payload does. */
  cutShort?: CutShort;
}

/** A stock stub is not scored as a program, so both its code and its payload must match. */
async function findStub(probe: Probe): Promise<Scope['stub']> {
  const host = new Host(probe);
  if (!host.couldBeStub()) return null;
  for (const kind of [...INSTALLERS, ...RUNTIMES]) {
    const { id, hosts, payload } = kind;
    for (const shape of hosts) {
      if ((await host.matches(shape)) && (!payload || (await payload(probe)))) {
        return { id, role: INSTALLERS.includes(kind) ? 'installer' : 'runtime' };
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
  const cutShort = await findCut(probe, stub?.id);
  return { stub, packer, unexplainedOverlay: mostlyUnexplained && stub === null, cutShort };
}
