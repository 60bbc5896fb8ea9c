// Calendar invitations (RFC 5545): their links, and the files that they carry.
import { decodeText } from '../../bytes/text.ts';
import { childOf } from '../child.ts';
import type { NoFields } from '../finding.ts';
import type { Child, Format } from '../format.ts';
import { outlinePage } from '../html/outline.ts';
import { linksInText } from '../links/find.ts';
import { attachmentName } from '../mail/message.ts';
import { decodeBase64 } from '../script/encodings.ts';
import { readText } from '../text.ts';

declare module '../finding.ts' {
  interface FindingData {
    'calendar-plain': NoFields;
  }
}

const START = /^\s{0,99}BEGIN:VCALENDAR/i;
const ATTACHED = /^ATTACH(;[^:\r\n]{0,999}BASE64[^:\r\n]{0,999}):([A-Za-z\d+/]*)/gim;
/** A field's text runs on to the next field's name. */
const SHOWN_FIELD =
  /(?<=^(?:SUMMARY|LOCATION|DESCRIPTION)(?:;[^:\n]{0,200})?:).*(?:\n(?![A-Z-]+[:;]).*){0,999}/gm;
const FILE_NAME = /(?:FILENAME|X-LABEL)="?([^";]+)/i;

export const calendar: Format = {
  recognise: ({ head }) =>
    START.test(decodeText(head))
      ? { format: 'ics', type: 'Calendar invitation', role: 'document' }
      : null,
  async read(file) {
    const { text, gaps } = await readText(file);
    const unfolded = text.replace(/\r?\n[ \t]/g, '');
    const parts: Child[] = [];
    const rest = unfolded.replace(ATTACHED, (_, settings: string, digits: string) => {
      const name = attachmentName(
        FILE_NAME.exec(settings)?.[1] ?? `attachment ${parts.length + 1}`,
      );
      parts.push({ ...childOf(name, decodeBase64(digits)), isAttachment: true });
      return '';
    });
    const plain = rest.replace(/\\([n,;\\])/gi, (_, escaped) =>
      /n/i.test(escaped) ? '\n' : escaped,
    );
    // A description may be HTML.
    const { anchors, cut } = outlinePage(plain);
    return {
      findings: [{ code: 'calendar-plain' }],
      gaps: [...gaps, ...(cut ? [cut] : [])],
      links: [...anchors, ...linksInText(plain.replace(/<a\s[^<>]*>[^<]*/gi, ' '))],
      preview: (plain.match(SHOWN_FIELD) ?? []).join('\n'),
      parts,
    };
  },
};
