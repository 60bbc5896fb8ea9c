// The managed resources that hold programs or archives.
import { memorySource, sliceOf, type ByteSource } from '../../../bytes/byte-source.ts';
import { asText } from '../../../bytes/bytes.ts';
import { DamageError } from '../../../bytes/damage.ts';
import { inflateSource, joinPieces } from '../../../bytes/inflate.ts';
import type { Gap } from '../../finding.ts';
import { MAX_INFLATED_BYTES } from './limits.ts';
import { childAt } from '../../child.ts';
import type { Budget, Child } from '../../format.ts';
import type { ResourceWithHead } from './resources.ts';

/** A program, zip, 7z, RAR, cabinet, compound file or gzip. */
// eslint-disable-next-line no-control-regex
const HOLDS_FILES = /^(MZ|PK\x03\x04|7z\xbc\xaf|Rar!\x1a|MSCF\0|\xd0\xcf\x11\xe0|\x1f.\x08)/s;
/** Costura, which merges libraries into a program, stores them as bare deflate streams. */
const DEFLATED = /^costura\.(.+\.(?:dll|exe))\.(?:compressed|zip)$/i;

export const holdsFiles = ({ name, head, size }: ResourceWithHead): boolean =>
  size > head.length && (DEFLATED.test(name) || HOLDS_FILES.test(asText(head)));

async function inflate(packed: ByteSource, budget: Budget): Promise<ByteSource | Gap> {
  // Resources may overlap, and a long stream may give next to nothing.
  const refusal = budget.admitScan(packed.size);
  if (refusal) return refusal;
  const pieces: Uint8Array[] = [];
  let size = 0;
  const end = await inflateSource(packed, { wrapping: 'bare' }, (piece): Gap | null => {
    pieces.push(piece);
    size += piece.length;
    if (size > MAX_INFLATED_BYTES) return { code: 'oversized', maxBytes: MAX_INFLATED_BYTES };
    return budget.admit(piece.length);
  });
  if (end === 'faulty') throw new DamageError('bad-compression');
  return end ?? memorySource(joinPieces(pieces));
}

export function resourceChild(
  source: ByteSource,
  resource: ResourceWithHead,
  budget: Budget,
): Child {
  // With no dot or slash, a resource's name cannot pass for an extension or a folder.
  const name = `resource ${resource.name.replace(/[/\\.]/g, '_')}`;
  if (!DEFLATED.test(resource.name)) return childAt(name, source, resource);
  return { name, size: resource.size, open: () => inflate(sliceOf(source, resource), budget) };
}
