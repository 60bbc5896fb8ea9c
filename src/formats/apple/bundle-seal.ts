// Checks an app bundle: its main program's signature seals a list of every other file's hash.
import type { Root } from '../../authenticode/roots.ts';
import type { Signature } from '../../authenticode/signature.ts';
import { chunksOf, type ByteSource } from '../../bytes/byte-source.ts';
import { hex } from '../../bytes/bytes.ts';
import { hashAll } from '../../authenticode/algorithms.ts';
import { KIB } from '../../common/sizes.ts';
import { isMachO } from '../macho/macho.ts';
import { checkSlices } from '../macho/signature.ts';
import { recordIn, textIn } from '../settings.ts';
import { SLOT, type CodeDirectory } from './code-directory.ts';
import { brokenBy, concludeApple, type CodeSignature } from './code-signature.ts';
import type { AppleFacts } from './codes.ts';
import { MAX_BUNDLE_DEPTH, MAX_PLIST_BYTES } from './limits.ts';
import { parsePlist } from './plist.ts';

const SEAL = '_CodeSignature/CodeResources';
/** In a framework, Info.plist is among the resources. */
const INFO_PLISTS = ['Info.plist', 'Resources/Info.plist'];
const TICKET = 'CodeResources';
/** What Apple's rules leave out of every seal. None of them is code. */
const NEVER_SEALED =
  /(^|\/)(\.DS_Store|\._[^/]*|locversion\.plist|PkgInfo|Icon\r)$|^_MASReceipt\/receipt$/;

interface BundleFile {
  sha256: string;
  /** Of a seal or an Info.plist. */
  bytes?: Uint8Array;
  /** Of a Mach-O file, one for each slice. */
  signatures?: (CodeSignature | null)[];
}

const directoriesOf = ({ signatures = [] }: BundleFile): CodeDirectory[] =>
  signatures.flatMap((signature) => signature?.directories ?? []);

const hexOf = (data: unknown): string =>
  data instanceof ArrayBuffer ? hex(new Uint8Array(data)) : '';

/** Takes the files under an app's `Contents`, by their paths from there. */
export class BundleSeal {
  private readonly files = new Map<string, BundleFile>();
  private readonly sealed = new Set<string>();
  private readonly programsByCdHash = new Map<string, string[]>();

  constructor(private readonly roots?: Root[]) {}

  async add(path: string, source: ByteSource): Promise<void> {
    const head = await source.read(0, KIB);
    const digests = await hashAll(chunksOf(source), [{ name: 'SHA-256', bytes: 32 }]);
    const isKept = path.endsWith(SEAL) || path.endsWith('Info.plist');
    // Of two files with one name, an unpacker could keep either.
    const name = this.files.has(path) ? `${path} again` : path;
    const file = {
      sha256: digests.get('SHA-256')!,
      bytes: isKept ? (await source.read(0, MAX_PLIST_BYTES)).slice() : undefined,
      signatures: isMachO(head)
        ? (await checkSlices(source, head, this.roots)).slices.map((slice) => slice.signature)
        : undefined,
    };
    this.files.set(name, file);
    for (const directory of directoriesOf(file)) {
      const cdHash = await directory.cdHash();
      const names = this.programsByCdHash.get(cdHash) ?? [];
      names.push(name);
      this.programsByCdHash.set(cdHash, names);
    }
  }

  /** Null if the main program is no Mach-O file. */
  async conclude(): Promise<{ signature: Signature; facts?: AppleFacts } | null> {
    const info = this.files.get(INFO_PLISTS[0])?.bytes;
    const path = `MacOS/${textIn(info && parsePlist(info)?.CFBundleExecutable)}`;
    const main = this.files.get(path);
    if (!main?.signatures) return null;
    const isWhole =
      (await this.checkBundle('', path, 0)) &&
      [...this.files.keys()].every(
        (name) => this.sealed.has(name) || name === TICKET || NEVER_SEALED.test(name),
      );
    const details = main.signatures.map(
      (one) => one && (isWhole ? one.detail : brokenBy(one.detail, { code: 'resources-changed' })),
    );
    const facts = main.signatures.findLast(Boolean)?.facts;
    return {
      signature: concludeApple(details),
      facts: facts && { ...facts, hasTicket: this.files.has(TICKET) },
    };
  }

  private async isSealedBy(program: BundleFile, slot: number, path: string): Promise<boolean> {
    const [bytes, directories] = [this.files.get(path)?.bytes, directoriesOf(program)];
    if (!bytes || directories.length === 0) return false;
    for (const directory of directories) if (!(await directory.seals(slot, bytes))) return false;
    this.sealed.add(path);
    return true;
  }

  private async checkBundle(root: string, mainPath: string, depth: number): Promise<boolean> {
    const main = this.files.get(mainPath)!;
    if (depth > MAX_BUNDLE_DEPTH || !(await this.isSealedBy(main, SLOT.resources, root + SEAL)))
      return false;
    this.sealed.add(mainPath);
    for (const name of INFO_PLISTS) await this.isSealedBy(main, SLOT.infoPlist, root + name);
    const listed = recordIn(parsePlist(this.files.get(root + SEAL)!.bytes!)?.files2);
    for (const [name, entry] of Object.entries(listed)) {
      const { hash2, cdhash, symlink, optional } = recordIn(entry);
      const [path, file] = [root + name, this.files.get(root + name)];
      if (cdhash) {
        if (!(await this.checkNested(path, hexOf(cdhash), depth))) return false;
      } else if (file ? file.sha256 !== hexOf(hash2) : !symlink && !optional) return false;
      this.sealed.add(path);
    }
    return true;
  }

  /** A library, a framework or a helper app, which the seal knows by its main program's code directory. */
  private async checkNested(path: string, cdHash: string, depth: number): Promise<boolean> {
    for (const name of this.programsByCdHash.get(cdHash) ?? []) {
      if ((name !== path && !name.startsWith(`${path}/`)) || this.sealed.has(name)) continue;
      const file = this.files.get(name)!;
      // The seal names one slice, so the others must come from the same signer.
      const { status, fault } = concludeApple(file.signatures!.map((one) => one?.detail ?? null));
      if (status === 'broken' || fault?.code === 'parts-differ') return false;
      const root = name.replace(/(MacOS\/)?[^/]+$/, '');
      return name === path || this.checkBundle(root, name, depth + 1);
    }
    return false;
  }
}
