// The parts of a MIME message, as any mail program might show them.
import { sum } from 'd3-array';
import PostalMime, { decodeWords, type Address, type PostalMimeError } from 'postal-mime';
import { asText } from '../../bytes/bytes.ts';
import type { Gap } from '../finding.ts';
import { authenticationOf, domainOf, hopsOf, bulkKindOf, listDomainsOf } from './headers.ts';
import { MAX_MIME_DEPTH, MAX_MIME_PARTS } from './limits.ts';
import { hasBody } from './mime-text.ts';
import { describeAddress, TOO_MANY_PARTS, type MailFields } from './message.ts';

const CONTENT_FIELD = /^content-(?:type|disposition|transfer-encoding)[ \t]*:/gim;
const NAME_PARAMETER = /;\s*(?:file)?name(?=(\*)|\s*=)/gi;

interface Header {
  parsed: { value: string; params: Partial<Record<string, string>> };
}

/**
 * postal-mime's own tree, which its types leave out. Its list of attachments is not enough: that
 * takes a script of type text/plain for the body, and gives one name where a part has two.
 */
interface MimeNode {
  childNodes: MimeNode[];
  contentType: Header & { multipart: string | false };
  contentDisposition: Header;
  contentTransferEncoding: { encoding: string };
  headers: { key: string; value: string }[];
  rawHeaderLines: { line: string }[];
  content: ArrayBuffer | null;
  finalize(): Promise<void>;
  parseStructuredHeader(value: string): Header['parsed'];
  getTextContent(): string;
}

export interface MimePart {
  type: string;
  /** Mail programs differ in which of them they take. */
  names: string[];
  /** Its transfer encoding. Only base64 and quoted-printable have been undone. */
  encoding: string;
  bytes: Uint8Array;
  /** Null for an attachment. */
  bodyText: string | null;
  /** Apple Mail keeps its bytes in another file. */
  isElsewhere: boolean;
}

/** A part may state a name in several headers, several times in one, and also as `filename*`. */
function namesOf(node: MimeNode): string[] {
  const usual = [
    node.contentDisposition.parsed.params.filename,
    node.contentType.parsed.params.name,
  ];
  const others = node.headers
    .filter(({ key }) => /^content-(type|disposition)\s*$/.test(key))
    .flatMap(({ value }) => {
      // The library keeps one value for each parameter, so each is given a name of its own.
      const renamed = value.replace(NAME_PARAMETER, (_, star, at) => `;stated-${star ? '' : at}`);
      const { params } = node.parseStructuredHeader(renamed);
      return Object.keys(params).map((key) => key.startsWith('stated-') && params[key]);
    });
  return [...usual, ...others].flatMap((name) => (name ? decodeWords(name) : []));
}

function partsOf(node: MimeNode): MimePart[] {
  if (node.contentType.multipart) return node.childNodes.flatMap(partsOf);
  const [type, disposition] = [node.contentType.parsed, node.contentDisposition.parsed];
  const names = namesOf(node);
  const isBody =
    names.length === 0 &&
    disposition.value !== 'attachment' &&
    /^text\/(plain|html)$/.test(type.value);
  return [
    {
      type: type.value,
      names,
      encoding: node.contentTransferEncoding.encoding,
      bytes: new Uint8Array(node.content ?? new ArrayBuffer()),
      bodyText: isBody ? node.getTextContent() : null,
      isElsewhere: node.headers.some(({ key }) => key === 'x-apple-content-length'),
    },
  ];
}

const countContentFields = (text: string): number => text.match(CONTENT_FIELD)?.length ?? 0;

/** The fields that describe content and were read as such, or lie in a part that is handed on. */
function fieldsAccountedFor({
  rawHeaderLines,
  childNodes,
  contentType,
  contentTransferEncoding,
  content,
}: MimeNode): number {
  const own = sum(rawHeaderLines, ({ line }) => Number(line.search(CONTENT_FIELD) === 0));
  if (contentType.multipart) return own + sum(childNodes, fieldsAccountedFor);
  const isPlain = content && contentTransferEncoding.encoding !== 'base64';
  return own + (isPlain ? countContentFields(asText(new Uint8Array(content))) : 0);
}

function describeAddresses(addresses: (Address | undefined)[] = []): string {
  return addresses
    .flatMap((address) => address?.group ?? address ?? [])
    .map(({ name, address }) => describeAddress(name, address))
    .join(', ');
}

export async function fieldsOfHeaders(headers: string): Promise<MailFields> {
  const fields =
    headers.match(/^(?:from|reply-to|to|subject|date)[ \t]*:.*(?:\r?\n[ \t].*)*/gim) ?? [];
  const { from, replyTo, to, subject = '', date = '' } = await PostalMime.parse(fields.join('\n'));
  const sender = describeAddresses([from]);
  return {
    authentication: authenticationOf(headers, domainOf(sender)),
    hops: hopsOf(headers),
    bulk: bulkKindOf(headers),
    listDomains: listDomainsOf(headers),
    from: sender,
    replyTo: describeAddresses(replyTo),
    to: describeAddresses(to),
    subject,
    date,
  };
}

function limitGap(error: PostalMimeError): Gap {
  if (!error.code?.startsWith('EMAX')) throw error;
  if (error.code === 'EMAXPARTCOUNT') return TOO_MANY_PARTS;
  return error.code === 'EMAXNESTINGDEPTH'
    ? { code: 'limit', limit: 'depth', max: MAX_MIME_DEPTH }
    : { code: 'damaged', fault: 'too-large', part: 'header' };
}

/** Mail programs differ in what they make of a message that does not end where it should. */
function faultsOf(root: MimeNode, text: string): Gap[] {
  const { multipart, parsed } = root.contentType;
  // A bounce may return only the headers of a message.
  if (multipart && hasBody(text) && !text.includes(`\n--${parsed.params.boundary?.trimEnd()}--`)) {
    return [{ code: 'truncated', damage: { fault: 'too-short', part: 'last-part' } }];
  }
  return countContentFields(text) > fieldsAccountedFor(root)
    ? [{ code: 'damaged', fault: 'unlisted-data' }]
    : [];
}

/** At a limit, the parts that came before it are still given. */
export async function parseMime(
  bytes: Uint8Array,
): Promise<{ fields: MailFields; parts: MimePart[]; gaps: Gap[] }> {
  const parser = new PostalMime({
    forceRfc822Attachments: true,
    maxPartCount: MAX_MIME_PARTS,
    maxNestingDepth: MAX_MIME_DEPTH,
  });
  const limit = await parser.parse(bytes).then(() => null, limitGap);
  const { root } = parser as unknown as { root: MimeNode };
  await root.finalize();
  return {
    fields: await fieldsOfHeaders(root.rawHeaderLines.map(({ line }) => line).join('\n')),
    parts: partsOf(root),
    gaps: limit ? [limit] : faultsOf(root, asText(bytes)),
  };
}
