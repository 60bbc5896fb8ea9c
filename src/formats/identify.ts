// The table of formats, and the look that picks one for a file.
import type { ByteSource } from '../bytes/byte-source.ts';
import { KIB } from '../common/sizes.ts';
import { archive, namedArchive } from './archive/archive.ts';
import { asar } from './bundles/asar.ts';
import { msix } from './bundles/msix.ts';
import type { Format, Identity, InputFile } from './format.ts';
import { pascalScript } from './inno/pascal-script.ts';
import { calendar } from './calendar/calendar.ts';
import { command } from './command/command.ts';
import { registryFile } from './registry/registry.ts';
import { msi } from './msi/msi.ts';
import { eml } from './mail/eml.ts';
import { msg } from './mail/msg.ts';
import { signedEnvelope } from './mail/smime.ts';
import { tnef } from './mail/tnef.ts';
import { page } from './html/page.ts';
import { shortcut } from './lnk/shortcut.ts';
import { internetShortcut } from './lnk/url.ts';
import { script } from './script/script.ts';
import { compoundDocument } from './office/compound.ts';
import { flatDocument } from './office/flat.ts';
import { packagedDocument } from './office/package.ts';
import { oneNote } from './onenote/onenote.ts';
import { pdf } from './pdf/pdf.ts';
import { rtf } from './rtf/rtf.ts';
import { describeOther } from './other/kinds.ts';
import { other } from './other/other.ts';
import { damagedProgram, program } from './pe/pe.ts';
import { elf } from './elf/elf.ts';
import { javaClass } from './java/class.ts';
import { machO } from './macho/macho.ts';
import { appImage } from './packages/appimage.ts';
import { crx } from './packages/crx.ts';
import { deb } from './packages/deb.ts';
import { manifest } from './packages/manifest.ts';
import { pkg } from './packages/pkg.ts';
import { rpm } from './packages/rpm.ts';
import { pythonBytecode } from './pyinstaller/bytecode.ts';

const HEAD_BYTES = 8 * KIB;

/** The first to recognise a file reads it, so one that builds on another comes before it. */
// prettier-ignore
const FORMATS: Format[] = [
  program,
  namedArchive,
  damagedProgram,
  script,
  appImage,
  elf,
  machO,
  javaClass,
  deb,
  rpm,
  pkg,
  crx,
  manifest,
  shortcut,
  internetShortcut,
  msi,
  msix,
  asar,
  pascalScript,
  pythonBytecode,
  packagedDocument,
  archive,
  msg,
  tnef,
  signedEnvelope,
  compoundDocument,
  flatDocument,
  oneNote,
  rtf,
  pdf,
  registryFile,
  calendar,
  eml,
  page,
  command,
];

export interface Identified {
  file: InputFile;
  identity: Identity;
  format: Omit<Format, 'recognise'>;
}

/** `known` is the format that its holder gives it. */
export async function identify(
  name: string,
  source: ByteSource,
  known?: Format,
): Promise<Identified> {
  const file = { name, source, head: await source.read(0, HEAD_BYTES) };
  for (const format of known ? [known] : FORMATS) {
    const identity = await format.recognise(file);
    if (identity) return { file, identity, format };
  }
  const { format, type, role } = await describeOther(file);
  return { file, identity: { format, type, role }, format: other };
}
