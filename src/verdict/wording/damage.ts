// Sentences on damaged files, and on the limits at which a scan stops.
import type { Damage, DamagedPart, Fault } from '../../bytes/damage.ts';
import { formatCount, formatSize } from '../../common/format.ts';
import type { GapData, Limit } from '../../formats/finding.ts';
import { sentences } from './wording.ts';

const PARTS: Record<DamagedPart, string> = {
  file: 'The file',
  part: 'A part of the file',
  header: 'The header',
  'file-list': 'The list of the files inside',
  'inner-archive': 'An archive inside',
  autorun: 'The disc’s autorun.inf',
  manifest: 'The manifest',
  database: 'A part of the installer’s database',
  address: 'The address that the shortcut opens',
  'last-part': 'The last part of the e-mail',
  'signed-content': 'The signed content',
  'embedded-object': 'An embedded object',
  macro: 'A macro',
  script: 'A script inside',
  attachment: 'An attachment',
  content: 'The file’s content',
  'section-table': 'The section table',
  'import-table': 'The import table',
  'delay-import-table': 'The delay import table',
  'export-table': 'The export table',
  'dotnet-metadata': 'The .NET metadata',
  'go-build-record': 'The Go build record',
  'resource-table': 'The resource table',
  resource: 'A resource',
  'version-info': 'The version information',
  'rich-header': 'The Rich header',
  'debug-directory': 'The debug directory',
  'tls-directory': 'The TLS directory',
  'load-configuration': 'The load configuration',
};

const FAULTS: Record<Fault, string> = {
  'past-the-end': 'goes on past the end of the file',
  'too-short': 'ends too early',
  'larger-than-claimed': 'is larger than its stated size',
  missing: 'is missing or incomplete',
  invalid: 'is not in a valid format',
  'bad-header': 'does not start as it should',
  'conflicting-headers': 'has headers that do not agree',
  'bad-pointer': 'points to data that does not exist',
  'bad-checksum': 'does not match its own checksum',
  'bad-compression': 'contains compressed data that cannot be extracted',
  overlapping: 'has parts that overlap',
  'unlisted-data': 'contains data outside its listed parts',
  'unknown-encoding': 'is stored in a way that Bytelens cannot read',
  'unknown-encryption': 'is encrypted in a way that Bytelens does not know',
  'too-large': 'is too large to read',
  'too-many-entries': 'has too many entries to read',
  'too-deep': 'has too many levels inside one another',
};

export function describeDamage({ fault, part = 'file', partName, listed }: Damage): string {
  const subject = partName ? `The part “${partName}”` : PARTS[part];
  const kept = listed && `Only ${formatCount(listed)} of them are listed.`;
  return sentences(`${subject} ${FAULTS[fault]}.`, kept || null);
}

/** Each follows the limit's number. Those whose id ends in `bytes` follow a size. */
const LIMITS: Record<Limit, string> = {
  files: 'files',
  minutes: 'minutes',
  depth: 'levels inside one another',
  'scanned-bytes': 'for all the files inside',
  'archive-passes': 'attempts to extract one archive',
  'stalled-seconds': 'seconds without progress',
  'name-bytes': 'of file names',
  'hidden-zip-parts': 'hidden parts in a zip',
  'embedded-headers': 'possible files hidden in one file',
  'command-bytes': 'of commands',
  'text-bytes': 'of text',
  layers: 'encoded layers',
  'decoded-bytes': 'of decoded text',
  tags: 'tags',
  frames: 'frames',
  'mail-parts': 'parts in an e-mail',
  'mail-bytes': 'for an e-mail',
  'rtf-bytes': 'for the text of an Outlook e-mail',
  'part-bytes': 'for one part of a document',
  'macro-bytes': 'of macro code',
  'string-bytes': 'for one text in a PDF',
  'overlap-bytes': 'of PDF objects that overlap',
  items: 'items of one kind',
  objects: 'objects',
  values: 'values',
  resources: 'resources',
  links: 'links',
  pixels: 'pixels in a picture, or of all pictures together, when it looked for QR codes',
  'dotnet-entries': 'entries in one .NET table',
};

export function describeLimit({ limit, max }: GapData['limit']): string {
  return `${limit.endsWith('bytes') ? formatSize(max) : formatCount(max)} ${LIMITS[limit]}`;
}
