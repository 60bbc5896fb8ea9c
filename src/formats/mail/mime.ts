// The parts of a MIME message, as any mail program might show them.
import PostalMime, { decodeWords, type Email } from 'postal-mime';
import { MAX_MIME_DEPTH, MAX_MIME_PARTS } from './limits.ts';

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
  content: ArrayBuffer | null;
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
}

function partsOf(node: MimeNode): MimePart[] {
  if (node.contentType.multipart) return node.childNodes.flatMap(partsOf);
  const [type, disposition] = [node.contentType.parsed, node.contentDisposition.parsed];
  const names = [disposition.params.filename, type.params.name].flatMap((name) =>
    name ? decodeWords(name) : [],
  );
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
    },
  ];
}

export interface Message {
  headers: Email;
  parts: MimePart[];
  /** What separates its outermost parts, if it has several. */
  boundary?: string;
}

export async function parseMime(bytes: Uint8Array): Promise<Message> {
  const parser = new PostalMime({
    forceRfc822Attachments: true,
    maxPartCount: MAX_MIME_PARTS,
    maxNestingDepth: MAX_MIME_DEPTH,
  });
  const headers = await parser.parse(bytes);
  const { root } = parser as unknown as { root: MimeNode };
  const { multipart, parsed } = root.contentType;
  return {
    headers,
    parts: partsOf(root),
    boundary: multipart ? parsed.params.boundary : undefined,
  };
}
