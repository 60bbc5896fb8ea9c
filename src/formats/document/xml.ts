// Parses a document's XML, with names free of their prefixes, which are the writer's own choice.
import { Parser } from 'htmlparser2';
import { MAX_XML_DEPTH } from './limits.ts';
import { stopAt } from './survey.ts';

export type Attributes = Partial<Record<string, string>>;

interface Listener {
  onTag(name: string, attributes: Attributes): void;
  /** `name` is that of the tag which holds it. One text may come in several pieces. */
  onText?(text: string, name: string): void;
  onClose?(name: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export function parseXml(xml: string, { onTag, onText, onClose }: Listener): void {
  const open: string[] = [];
  const onopentag = (qualified: string, written: Record<string, string>): void => {
    // The parser's time for each tag grows with the depth.
    if (open.push(localName(qualified)) > MAX_XML_DEPTH) {
      throw stopAt('depth', MAX_XML_DEPTH);
    }
    const attributes: Attributes = {};
    for (const key in written) attributes[localName(key)] = written[localName(key)] ?? written[key];
    onTag(open.at(-1)!, attributes);
  };
  const ontext = (text: string): void => onText?.(text, open.at(-1) ?? '');
  const onclosetag = (): void => {
    const name = open.pop();
    if (name) onClose?.(name);
  };
  new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true }).end(xml);
}
