// Wraps a flagged file as analysts exchange samples, so that nothing opens it by accident.
import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/index-native.js';

export async function quarantine(name: string, file: Blob): Promise<Blob> {
  // ZipCrypto, as every unpacker reads it. The password only prevents accidents.
  const options = { password: 'infected', zipCrypto: true, useWebWorkers: false };
  const writer = new ZipWriter(new BlobWriter('application/zip'), options);
  await writer.add(name, new BlobReader(file));
  return writer.close();
}
