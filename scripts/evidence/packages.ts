// Inert installer packages to sign: only their containers are real.
import { TextReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { viewOf } from '../../src/bytes/bytes.ts';
import { readCompoundFile } from '../../src/bytes/compound-file.ts';
import { memorySource } from '../../src/bytes/byte-source.ts';
import { ascii } from '../../src/samples/writer/build-pe.ts';
import { buildCompoundFile } from '../../src/testing/build-compound-file.ts';

const MSI_CLASS_ID = '000c1084-0000-0000-c000-000000000046';
const SHA256_METHOD = 'http://www.w3.org/2001/04/xmlenc#sha256';

/** Its names sort one way by bytes and another by characters, and one starts another. */
export async function inertMsi(): Promise<Uint8Array> {
  const contents = {
    '\u4840\u3f7f': ascii('a table'),
    '\u3f7f\u4840': ascii('large payload '.repeat(400)),
    Binary: ascii('small payload'),
    Bin: ascii('shorter name'),
    Transform: { Inner: ascii('inner payload'), Empty: new Uint8Array() },
  };
  const bytes = buildCompoundFile(contents, MSI_CLASS_ID);
  const { root } = await readCompoundFile(memorySource(bytes));
  // A storage may have state bits and times.
  const { record } = root.children.find(({ kind }) => kind === 'storage')!;
  const at = Buffer.from(bytes).indexOf(record);
  [0x60, 0x64, 0x6c].forEach((field) => viewOf(bytes).setUint32(at + field, field, true));
  return bytes;
}

export async function inertMsix(zip64: boolean): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    zip64,
    level: 0,
    extendedTimestamp: false,
    useWebWorkers: false,
  });
  const members = {
    'payload.txt': 'small payload',
    'AppxManifest.xml': '<Package/>',
    'AppxBlockMap.xml': `<BlockMap HashMethod="${SHA256_METHOD}"></BlockMap>`,
    '[Content_Types].xml': '<Types></Types>',
  };
  for (const [name, text] of Object.entries(members)) await zip.add(name, new TextReader(text));
  return zip.close();
}
