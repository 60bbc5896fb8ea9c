// Goes through a compound file's storages, and gives each stream to its reader.
import { memorySource } from '../../bytes/byte-source.ts';
import { asText } from '../../bytes/bytes.ts';
import {
  entryNamed,
  isCompoundFile,
  readCompoundFile,
  type CompoundFile,
  type CompoundStorage,
  type CompoundStream,
} from '../../bytes/compound-file.ts';
import { stopAt, type DocumentSurvey } from '../document/survey.ts';
import { startsFile } from '../script/encodings.ts';
import { readWorkbook } from './excel.ts';
import { MAX_OBJECT_DEPTH } from './limits.ts';
import { checkEquation, monikersIn, readPackagerObject } from './objects.ts';
import { readPresentation } from './powerpoint.ts';
import { isVbaStorage, readVbaProject } from './vba.ts';
import { readWordDocument } from './word.ts';

/** A program, an archive or another document. */
export const isWholeFile = (bytes: Uint8Array): boolean =>
  startsFile(bytes) || /^(?:%PDF-|\{\\rt|[CFZ]WS[\x05-\x30])/.test(asText(bytes.subarray(0, 5))); // eslint-disable-line no-control-regex

/** By the stream that holds an object's content. */
const OBJECT_KINDS = new Map([
  ['worddocument', 'a Word document'],
  ['workbook', 'a workbook'],
  ['powerpoint document', 'a presentation'],
  ['visiodocument', 'a Visio drawing'],
  ['equation native', 'an equation'],
  ['ole10native', 'an object'],
]);
/** Streams of compound files that are no documents, or that must be opened first. */
const OTHER_FILES = [
  ['EncryptedPackage', 'locked document'],
  ['__properties_version1.0', 'message.msg'],
];

async function readStream(
  stream: CompoundStream,
  storage: CompoundStorage,
  survey: DocumentSurvey,
  depth: number,
): Promise<void> {
  const source = stream.open();
  survey.checkPartSize(source.size);
  const bytes = await source.read(0, source.size);
  const name = stream.name.replace(/^[^ -~]/, '');
  const key = name.toLowerCase();
  if (key === 'ole10native' && readPackagerObject(bytes.subarray(4), survey)) return;
  if (isWholeFile(bytes)) return survey.addFile(name, bytes);
  await survey.searchPart(name, bytes);
  const kind = OBJECT_KINDS.get(key);
  if (kind && depth > 0) survey.addObject(kind);
  if (key === 'worddocument') await readWordDocument(bytes, storage, survey);
  else if (key === 'workbook' || key === 'book') readWorkbook(bytes, survey);
  else if (key === 'equation native') checkEquation(bytes, survey);
  else if (key === 'ole') for (const url of monikersIn(bytes)) survey.addRemote('object', url);
  else if (key === 'powerpoint document') {
    if (entryNamed(storage, 'EncryptedSummary')) return survey.addGap({ code: 'old-encryption' });
    for (const inner of readPresentation(bytes, survey)) await readObject(inner, survey, depth + 1);
  }
}

async function readStorage(
  storage: CompoundStorage,
  survey: DocumentSurvey,
  depth: number,
): Promise<void> {
  if (isVbaStorage(storage)) {
    await survey.attempt({ part: 'macro' }, () => readVbaProject(storage, survey));
  }
  for (const entry of storage.children) {
    // What lies in an inner storage belongs to an object, and so has a depth of at least 1.
    if (entry.kind === 'storage') await readStorage(entry, survey, depth || 1);
    else await survey.attempt({ part: 'part' }, () => readStream(entry, storage, survey, depth));
  }
}

export async function readStorages(
  file: CompoundFile,
  survey: DocumentSurvey,
  depth = 0,
): Promise<void> {
  await readStorage(file.root, survey, depth);
  await readStorage({ ...file.root, children: file.unlisted }, survey, depth);
}

/** A compound file inside a document is a part of that document, and is read as such. */
export async function readObject(
  bytes: Uint8Array,
  survey: DocumentSurvey,
  depth = 1,
): Promise<void> {
  if (depth > MAX_OBJECT_DEPTH) throw stopAt('depth', MAX_OBJECT_DEPTH);
  if (!isCompoundFile(bytes)) return survey.searchPart('an object', bytes);
  await survey.attempt({ part: 'embedded-object' }, async () => {
    const source = memorySource(bytes);
    const file = await readCompoundFile(source);
    const [, name] = OTHER_FILES.find(([stream]) => entryNamed(file.root, stream)) ?? [];
    if (name) return survey.addFile(name, bytes);
    await readStorages(file, survey, depth);
    await survey.searchTail(source, file.end);
  });
}
