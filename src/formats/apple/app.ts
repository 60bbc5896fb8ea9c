// The signature of the app in a zip, a tar archive or a disk image.
import type { Root } from '../../authenticode/roots.ts';
import { filesOf, listedMembers, nameOf } from '../archive/listed.ts';
import type { Archive } from '../archive/open.ts';
import { isChild } from '../child.ts';
import type { Context, Reading } from '../format.ts';
import { BundleSeal } from './bundle-seal.ts';

export const APP_INFO = /^(?!__MACOSX\/)((?:[^/]+\/){0,2}?[^/]+\.app\/Contents\/)Info\.plist$/;
/** What the Finder and the file system keep beside an app. Nobody is meant to open them. */
const SYSTEM_FILES =
  /(^|\/)(__MACOSX\/|\.(DS_Store|VolumeIcon\.icns|background|fseventsd\/|Trashes\/|journal|HFS\+|_)|\[HFS\+ Private)/;
/** 7-Zip lists a file's extended attributes as files. */
const ATTRIBUTE = /:(com\.apple\.[\w.#:-]+|rsrc)$/;

export async function readAppSignature(
  archive: Archive,
  context: Context,
  roots?: Root[],
): Promise<Pick<Reading, 'signature' | 'facts'>> {
  const all = filesOf(archive).filter((member) => !member.isLink && !ATTRIBUTE.test(member.path));
  const contents = all.map((member) => APP_INFO.exec(nameOf(member))?.[1]).find(Boolean);
  if (!contents || context.onlyChild !== undefined) return {};
  const files = all.filter((member) => nameOf(member).startsWith(contents));
  const seal = new BundleSeal(roots);
  for await (const part of listedMembers(archive, context, { files })) {
    if (!isChild(part)) continue;
    const source = await part.open();
    // The walk meets the same gap, and reports it.
    if ('code' in source) return {};
    await seal.add(part.name.slice(contents.length), source);
  }
  const found = await seal.conclude();
  if (!found) return {};
  const { signature, facts: apple } = found;
  // The app's signer does not answer for other files that come with it.
  const isAlone = all
    .map(nameOf)
    .every((name) => name.startsWith(contents) || SYSTEM_FILES.test(name));
  return {
    facts: apple && { apple },
    signature: isAlone || !signature.trusted ? signature : undefined,
  };
}
