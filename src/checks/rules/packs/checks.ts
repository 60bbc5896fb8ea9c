// Makes the scan's checks from the packs that a build has, for the page and the command line alike.
import type { Signature } from '../../../authenticode/signature.ts';
import {
  findAbused,
  type AbusedCertificate,
  type CertificateList,
} from '../../certificates/abused.ts';
import type { RuleRunner } from '../runner.ts';
import { openPack, packFile, type PackInfo, type PackMatch, type PackResult } from './pack.ts';

export interface PackChecks<Content> {
  /** Null if the build has no packs of rules. */
  runner: RuleRunner<Content, PackMatch> | null;
  match(content: Content, name: string): Promise<PackResult>;
  findAbusedCertificate(signature: Signature): Promise<AbusedCertificate | null>;
}

export async function packChecks<Content>(
  packs: PackInfo[],
  read: (name: string) => Promise<Blob>,
  runnerFor: (files: Blob[]) => Promise<RuleRunner<Content, PackMatch>>,
): Promise<PackChecks<Content>> {
  const holding = (wanted: PackInfo['holds']): PackInfo[] =>
    packs.filter(({ holds }) => holds === wanted);
  const readAll = (some: PackInfo[]): Promise<Blob[]> =>
    Promise.all(some.map(({ id }) => read(packFile(id))));
  const [listFile] = await readAll(holding('certificates'));
  const list = listFile && (await openPack<CertificateList>(listFile));
  const used = holding('rules').map(({ title, date }) => ({ title, date }));
  const runner = used.length > 0 ? await runnerFor(await readAll(holding('rules'))) : null;
  return {
    runner,
    match: async (content, name) => ({ used, matches: (await runner?.match(content, name)) ?? [] }),
    findAbusedCertificate: async (signature) => (list ? findAbused(list, signature) : null),
  };
}
