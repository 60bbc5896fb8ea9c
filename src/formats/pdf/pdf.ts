// PDF documents. Pages and pictures are read only for their links and QR codes.
import { asText } from '../../bytes/bytes.ts';
import { KIB } from '../../common/sizes.ts';
import { readDocument } from '../document/judge.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import type { Format, InputFile } from '../format.ts';
import { extensionOf } from '../names.ts';
import { Actions } from './actions.ts';
import { Objects } from './objects.ts';
import { Pages } from './pages.ts';

/** Viewers look this far for the header. */
const HEADER_BYTES = KIB;
const TELLING_NAMES = ['JS', 'JavaScript', 'OpenAction', 'AA', 'Launch', 'EmbeddedFile', 'URI'];

async function readPdf({ source }: InputFile, survey: DocumentSurvey): Promise<void> {
  survey.checkPartSize(source.size);
  const bytes = await source.read(0, source.size);
  const text = asText(bytes);
  const objects = new Objects(bytes, text, survey);
  const actions = new Actions(objects, survey);
  const isOpen = await objects.load();
  if (isOpen) await actions.read();
  else survey.addGap({ code: 'locked' });
  if (TELLING_NAMES.some((name) => objects.effort.escapedNames.has(name))) {
    survey.tricks.add('escaped-names');
  }

  const lastMark = text.lastIndexOf('%%EOF');
  if (lastMark < 0 || text.includes('endobj', lastMark)) survey.addGap({ code: 'truncated' });
  else if (objects.stored.length === 0)
    survey.addGap({ code: 'damaged', fault: 'missing', part: 'content' });
  const end = lastMark < 0 ? source.size : lastMark;
  const attached = [...actions.attached].map(({ stream }) => stream!);
  const isKnown = (offset: number): boolean =>
    attached.some(({ byteOffset, length }) => {
      const start = byteOffset - bytes.byteOffset;
      return offset >= start && offset < start + length;
    });
  await survey.search(source, { offset: 0, size: end }, 'tight', { isKnown });
  await survey.searchTail(source, end);
  if (isOpen) await new Pages(objects, survey).read();
}

export const pdf: Format = {
  recognise({ name, head }) {
    const at = asText(head.subarray(0, HEADER_BYTES)).indexOf('%PDF-');
    const isPdf = at === 0 || (at > 0 && extensionOf(name) === 'pdf');
    return isPdf ? { format: 'pdf', type: 'PDF document', role: 'document' } : null;
  },

  read: (file, context) => readDocument('PDF', context, (survey) => readPdf(file, survey)),
};
