// Objects, macros, links and actions in a binary presentation ([MS-PPT]).
import { wideText } from '../../bytes/bytes.ts';
import { inflateZlib } from '../document/inflate.ts';
import type { DocumentSurvey } from '../document/survey.ts';
import { Cursor } from '../../bytes/cursor.ts';

const CONTAINER = 0xf;
const RECORD = { text: 0xfba, link: 0xfd7, action: 0xff3, storage: 0x1011 };
const [RUN_PROGRAM, LINK_TARGET, ACTION_TARGET] = [2, 1, 2];

/** Yields the compound files in it: its VBA project, and its embedded objects. */
export function* readPresentation(
  bytes: Uint8Array,
  survey: DocumentSurvey,
): Generator<Uint8Array> {
  let [linkEnd, runsProgram] = [0, false];
  for (const records = new Cursor(bytes); records.left >= 8;) {
    const [head, type, size] = [records.uint16(), records.uint16(), records.uint32()];
    const instance = head >> 4;
    if (type === RECORD.link) linkEnd = records.offset + size;
    // A container's records follow its header, so they are simply read next.
    if ((head & 0xf) === CONTAINER) continue;
    const data = records.bytes(size);
    if (type === RECORD.storage) yield instance ? inflateZlib(data.subarray(4), survey) : data;
    else if (type === RECORD.action) runsProgram = data[8] === RUN_PROGRAM;
    else if (type !== RECORD.text) continue;
    else if (instance === LINK_TARGET && records.offset <= linkEnd) survey.addLink(wideText(data));
    else if (instance === ACTION_TARGET && runsProgram) {
      survey.addCommand('action', wideText(data), false);
      runsProgram = false;
    }
  }
}
