// The source code in a VBA project ([MS-OVBA]).
import { asText, viewOf, wideText } from '../../bytes/bytes.ts';
import { entryNamed, type CompoundStorage } from '../../bytes/compound-file.ts';
import { DamageError } from '../../bytes/damage.ts';
import { joinPieces } from '../../bytes/inflate.ts';
import { stopAt, type DocumentSurvey } from '../document/survey.ts';
import { decoderFor, WESTERN } from '../../bytes/code-page.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { MAX_MODULE_BYTES } from './limits.ts';
import { streamBytes } from './streams.ts';

const CHUNK_BYTES = 4096;
const RECORD = { codePage: 0x03, version: 0x09, stream: 0x1a, wideStream: 0x32, offset: 0x31 };

const ATTRIBUTE_LINE = /^Attribute VB_\w+ = .*\r?\n?/gm;
const OPTION_LINE = /^Option [\w ]+$/gm;
/** Names in the compiled code that a stomped project no longer has in its source. */
const COMPILED_STARTS = /Auto_?Open|Document_Open|Workbook_Open/gi;
const COMPILED_CALLS = /(?<![a-z])Shell|CreateObject|GetObject|URLDownloadToFile/gi;

function expandChunk(chunk: Uint8Array): Uint8Array {
  const out = new Uint8Array(CHUNK_BYTES);
  let length = 0;
  for (let at = 0; at < chunk.length && length < CHUNK_BYTES;) {
    const flags = chunk[at++];
    for (let bit = 0; bit < 8 && at < chunk.length; bit++) {
      if (!(flags & (1 << bit))) {
        out[length++] = chunk[at++];
        continue;
      }
      const token = chunk[at++] | (chunk[at++] << 8);
      // The further into the chunk, the more of a token's bits go to the distance.
      const distanceBits = Math.max(4, 32 - Math.clz32(Math.max(1, length) - 1));
      const distance = (token >> (16 - distanceBits)) + 1;
      if (distance > length) throw new DamageError('bad-compression');
      const end = Math.min(CHUNK_BYTES, length + (token & (0xffff >> distanceBits)) + 3);
      for (; length < end; length++) out[length] = out[length - distance];
    }
  }
  return out.subarray(0, length);
}

export function decompress(packed: Uint8Array, survey: DocumentSurvey): Uint8Array {
  if (packed[0] !== 1) throw new DamageError('bad-compression');
  const fields = new Cursor(packed, 1);
  const chunks: Uint8Array[] = [];
  while (fields.left > 2) {
    if (chunks.length * CHUNK_BYTES >= MAX_MODULE_BYTES) {
      throw stopAt('macro-bytes', MAX_MODULE_BYTES);
    }
    survey.admit(CHUNK_BYTES);
    const header = fields.uint16();
    const chunk = fields.upTo((header & 0xfff) + 1);
    chunks.push(header & 0x8000 ? expandChunk(chunk) : chunk);
  }
  return joinPieces(chunks);
}

/** Each module's stream in upper case, with where its source starts behind the compiled code. */
function readDirectory(bytes: Uint8Array): { offsets: Map<string, number>; codePage: number } {
  const offsets = new Map<string, number>();
  let [stream, codePage] = ['', WESTERN];
  for (const fields = new Cursor(bytes); fields.left >= 6;) {
    const [id, size] = [fields.uint16(), fields.uint32()];
    // This one record states a size two bytes short.
    const data = fields.bytes(id === RECORD.version ? 6 : size);
    if (id === RECORD.stream) stream = asText(data);
    else if (id === RECORD.wideStream) stream = wideText(data);
    else if (id === RECORD.offset) offsets.set(stream.toUpperCase(), new Cursor(data).uint32());
    else if (id === RECORD.codePage && size === 2) codePage = viewOf(data).getUint16(0, true);
  }
  return { offsets, codePage };
}

export const isVbaStorage = (storage: CompoundStorage): boolean =>
  entryNamed(storage, 'dir') !== undefined && entryNamed(storage, '_VBA_PROJECT') !== undefined;

/** Office runs the compiled code if its version matches, whatever the source beside it says. */
function checkCompiledCode(compiled: string, source: string, survey: DocumentSurvey): void {
  const lacks = (names: RegExp): boolean =>
    [...new Set(compiled.toLowerCase().match(names))].some((name) => !source.includes(name));
  // The names of deleted code linger too, so one missing name alone is no alarm.
  if (!lacks(COMPILED_CALLS)) return;
  if (lacks(COMPILED_STARTS)) survey.tricks.add('stomped');
  else if (compiled.search(COMPILED_STARTS) >= 0) survey.addGap({ code: 'compiled-macro' });
}

export async function readVbaProject(
  storage: CompoundStorage,
  survey: DocumentSurvey,
): Promise<void> {
  const directory = (await streamBytes(storage, 'dir', survey)) ?? new Uint8Array();
  const { offsets, codePage } = readDirectory(decompress(directory, survey));
  const decode = decoderFor(codePage);
  let all = '';
  for (const entry of storage.children) {
    const offset = offsets.get(entry.name.toUpperCase());
    if (offset === undefined || entry.kind !== 'stream') continue;
    offsets.delete(entry.name.toUpperCase());
    await survey.attempt({ part: 'macro' }, async () => {
      survey.checkPartSize(entry.size);
      const packed = await entry.open().read(offset, entry.size);
      const source = decode(decompress(packed, survey)).replace(ATTRIBUTE_LINE, '');
      all += source.toLowerCase();
      // Every sheet has a module, nearly always an empty one.
      if (source.replace(OPTION_LINE, '').trim() === '') return;
      survey.addMacro({ name: entry.name, language: 'vba', source });
    });
  }
  const compiled = await streamBytes(storage, '_VBA_PROJECT', survey);
  if (compiled) checkCompiledCode(asText(compiled), all, survey);
  if (offsets.size > 0) throw new DamageError('missing');
}
