// A model as one file: a line of JSON about the file, the manifest's line, then the weights.
import { z } from 'zod';
import type { ByteSource } from '../bytes/byte-source.ts';
import { magic, startsWith } from '../bytes/bytes.ts';
import { InputError } from '../common/errors.ts';
import { formatSize } from '../common/format.ts';
import { MAX_MODEL_NAME_LENGTH } from '../common/lab-limits.ts';
import { MIB } from '../common/sizes.ts';
import type { TrainedModel } from './result.ts';

const FORMAT = 'bytelens-model';
const FILE_START = magic(`{"format":"${FORMAT}"`);
const VERSION = 1;
const NEWLINE = 0x0a;
const MAX_HEADER_BYTES = 1024;
const MAX_MODEL_BYTES = 256 * MIB;

const Envelope = z.object({ format: z.literal(FORMAT), version: z.number() });
const Header = z.object({
  kind: z.enum(['family', 'opinion']),
  name: z.string().max(MAX_MODEL_NAME_LENGTH),
});

export interface NamedModel extends TrainedModel {
  name: string;
}

export function encodeModelFile({ kind, name, files }: NamedModel): Blob {
  const header = {
    format: FORMAT,
    version: VERSION,
    kind,
    name: name.slice(0, MAX_MODEL_NAME_LENGTH),
  };
  const parts = [files[`${kind}/manifest.json`], files[`${kind}/weights.bin`]] as BlobPart[];
  return new Blob([`${JSON.stringify(header)}\n`, ...parts]);
}

export async function isModelFile(file: ByteSource): Promise<boolean> {
  return startsWith(await file.read(0, FILE_START.length), FILE_START);
}

function parseHeader(line: Uint8Array): z.infer<typeof Header> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(line));
  } catch {
    json = null;
  }
  const envelope = Envelope.safeParse(json);
  if (!envelope.success) throw new InputError('That is not a Bytelens model file.');
  if (envelope.data.version !== VERSION) {
    throw new InputError(
      'That model was saved by a newer version of Bytelens. Update Bytelens to open it.',
    );
  }
  const header = Header.safeParse(json);
  if (!header.success)
    throw new InputError('The model file is damaged: its first line is not valid.');
  return header.data;
}

/** Unwraps the file. Loading the model checks its manifest and weights. */
export async function decodeModelFile(file: ByteSource): Promise<NamedModel> {
  if (file.size > MAX_MODEL_BYTES) {
    throw new InputError(
      `That is not a model file. A model file is never larger than ${formatSize(MAX_MODEL_BYTES)}.`,
    );
  }
  const start = await file.read(0, MAX_HEADER_BYTES);
  const headerEnd = start.indexOf(NEWLINE) + 1;
  const { kind, name } = parseHeader(start.subarray(0, headerEnd));
  const rest = await file.read(headerEnd, file.size);
  const manifestEnd = rest.indexOf(NEWLINE) + 1;
  const files = {
    [`${kind}/manifest.json`]: rest.subarray(0, manifestEnd),
    [`${kind}/weights.bin`]: rest.subarray(manifestEnd),
  };
  return { kind, name, files };
}
