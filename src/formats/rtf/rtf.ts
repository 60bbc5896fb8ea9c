// Rich Text Format, which has no macros, but has Word's fields, templates and embedded objects.
import { hexToBytes } from '@noble/hashes/utils.js';
import { asText } from '../../bytes/bytes.ts';
import { readDocument } from '../document/judge.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import type { Format } from '../format.ts';
import { Cursor } from '../../bytes/cursor.ts';
import { readPackagerObject } from '../office/objects.ts';
import { isWholeFile, readObject } from '../office/storages.ts';
import { noteField } from '../office/word.ts';
import { isCompoundFile } from '../../bytes/compound-file.ts';
import { readGroups } from './groups.ts';
import { addRtfText } from './text.ts';

const LINKED = 1;

/** An object in its OLE 1 wrapping, written in hexadecimal. */
async function readObjectData(
  text: string,
  isUpdated: boolean,
  survey: DocumentSurvey,
): Promise<void> {
  const digits = text.replace(/[^\da-f]+/gi, '');
  if (digits === '') return;
  const fields = new Cursor(hexToBytes(digits.slice(0, digits.length & ~1)), 4);
  const name = (): string => asText(fields.bytes(fields.uint32())).split('\0', 1)[0];
  const [kind, className, topic] = [fields.uint32(), name(), name(), name()];
  if (kind === LINKED) return survey.addRemote('object', topic);
  if (isUpdated) survey.tricks.add('forced-object');
  const data = fields.upTo(fields.uint32());
  if (/^package$/i.test(className) && readPackagerObject(data, survey)) return;
  if (!isCompoundFile(data)) {
    if (isWholeFile(data)) return survey.addFile(className, data);
    survey.addObject(className || 'an object');
    // The Equation Editor itself always saves a compound file.
    if (/^equation\.3$/i.test(className)) survey.tricks.add('equation');
  }
  await readObject(data, survey);
}

export const rtf: Format = {
  // Word asks for no more than these four characters.
  recognise: ({ head }) =>
    asText(head.subarray(0, 4)) === '{\\rt'
      ? { format: 'rtf', type: 'RTF document', role: 'document' }
      : null,

  read: ({ source }, context) =>
    readDocument('document', context, async (survey) => {
      survey.checkPartSize(source.size);
      const bytes = await source.read(0, source.size);
      if (bytes[4] !== 'f'.charCodeAt(0)) survey.tricks.add('false-header');
      if (survey.preview) addRtfText(bytes, survey.preview);
      const { destinations, updatesObject, end } = readGroups(bytes);
      if (end === null) survey.addGap({ code: 'truncated' });
      const texts = destinations.map(({ pieces }) => pieces.join('').replace(/[\r\n]/g, ''));
      for (const [i, { word }] of destinations.entries()) {
        const text = texts[i];
        const shown = destinations[i + 1]?.word === 'fldrslt' ? texts[i + 1] : undefined;
        if (word === 'fldinst') noteField(text, survey, shown);
        else if (word === 'template') survey.addRemote('template', text);
        else if (word === 'objdata')
          await survey.attempt({ part: 'embedded-object' }, () =>
            readObjectData(text, updatesObject, survey),
          );
      }
      await survey.searchTail(source, end ?? 1);
    }),
};
